// A 5x5 grid module. Every boolean that can be is done in 2D, which leaves one 3D union of two extrusions.
// The foot chamfer and the id underneath are left out, which only makes OpenSCAD's job easier.
spaces = 5;
pitch = 25;
pocket = 22.4;
corner = 4.07;
gap = 0.2;
side = spaces * pitch;

module crossings() {
    for (turn = [0:3], line = [1:spaces - 1]) rotate(90 * turn) translate([line * pitch - side / 2, side / 2]) children();
}

module hook() polygon([[2.66, -0.01], [3.61, 1.34], [3.07, 1.88], [-1.32, 1.88], [0, -0.01]]);

module outline() offset(delta = -gap / 2) difference() {
    union() {
        square(side, center = true);
        crossings() hook();
    }
    crossings() rotate(180) hook();
}

linear_extrude(0.8) outline();

translate([0, 0, 0.8]) linear_extrude(1.2) difference() {
    outline();
    for (x = [0:spaces - 1], y = [0:spaces - 1])
        translate([x + 0.5, y + 0.5] * pitch - [side, side] / 2) intersection() {
            square(pocket, center = true);
            rotate(45) square(sqrt(2) * (pocket - corner), center = true);
        }
}
