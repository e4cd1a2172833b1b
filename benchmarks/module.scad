// The stock 5x5 grid module. Every boolean that can be is done in 2D, which leaves one 3D union of two extrusions.
// The foot chamfer and the id underneath are left out, which only makes OpenSCAD's job easier.
spaces = 5;
pitch = 25;
pocket = 22.4;
gap = 0.2;
side = spaces * pitch;
flare = 3 * tan(30);

module edges() {
    for (turn = [0:3], space = [0:spaces - 1])
        rotate(90 * turn) translate([(space + 0.5) * pitch - side / 2, side / 2]) children();
}

module dovetail() polygon([[-2, -0.01], [2, -0.01], [2 + flare, 3], [-2 - flare, 3]]);

linear_extrude(2) offset(delta = -gap / 2) difference() {
    union() {
        square(side, center = true);
        edges() translate([5, 0]) dovetail();
    }
    edges() translate([-5, 0]) mirror([0, 1]) dovetail();
}

translate([0, 0, 2]) linear_extrude(2) difference() {
    square(side - gap, center = true);
    for (x = [0:spaces - 1], y = [0:spaces - 1])
        translate([x + 0.5, y + 0.5] * pitch - [side, side] / 2) square(pocket, center = true);
    edges() translate([-5, 0]) square([8, 3], center = true);
}
