"""`project.3mf`: every plate, with its filaments and pauses, as one project for Bambu Studio and OrcaSlicer.

Opening a project replaces the selected presets. Each is found by its name, and every key that
`different_settings_to_system` does not list is taken from it (`PresetBundle::load_config_file_config` and
`PresetCollection::load_external_preset`). An unknown name would leave generic start G-code, so a project is written
only for presets that have been read in the slicers' own profiles.
"""

import json
from collections.abc import Sequence

from boardgen.config.sections.printer import Printer
from boardgen.core.colours import Colour
from boardgen.media.printing.plates.plate import Plate, filaments_of
from boardgen.media.printing.plates.threemf import MODEL, Credits, copies_on, for_bambu, package, xml

FILE = "plates/project.3mf"
BED_TYPE = "Textured PEI Plate"  # which these printers come with; unset, it would be the Cool Plate

_NOZZLE = 0.4
_VERSION = "02.00.00.00"
_MOST_PLATES, _MOST_FILAMENTS = 36, 16
_TOWER_INSET, _IDLE_TOWER = 10.0, (15.0, 100.0)


# The default process and filament of each printer's 0.4 nozzle profile, in Bambu Studio's `resources/profiles/BBL`.
_CONFIRMED = {
    "bambu-a1": ("A1", "A1"),
    "bambu-a1-mini": ("A1M", "A1M"),
    "bambu-h2s": ("H2S", "H2S"),
    "bambu-p1p": ("P1P", "P1P"),
    "bambu-p1s": ("X1C", "P1S 0.4 nozzle"),
    "bambu-p2s": ("P2S", "P2S"),
    "bambu-x1c": ("X1C", "X1C"),
    "bambu-x1e": ("X1C", "X1C"),
}


def can_be_project(plates: Sequence[Plate], printer: Printer) -> bool:
    confirmed = printer.preset in _CONFIRMED and printer.nozzle == _NOZZLE and printer.is_preset
    return confirmed and 0 < len(plates) <= _MOST_PLATES and len(filaments_of(plates)) <= _MOST_FILAMENTS


def project(plates: Sequence[Plate], credits: Credits, thumbnail: bytes) -> bytes:
    filaments = filaments_of(plates)
    copies = copies_on(plates, filaments)
    files = {
        MODEL: xml("bambu_model", copies, credits, _VERSION),
        "Metadata/model_settings.config": xml("bambu_settings", copies, plates[0].printer.layer, plates),
        "Metadata/project_settings.config": json.dumps(_project_settings(plates, filaments), indent=1),
    }
    if any(plate.swap for plate in plates):
        files["Metadata/custom_gcode_per_layer.xml"] = xml("bambu_pauses", plates, filaments)
    return package(files, thumbnail)


def _project_settings(plates: Sequence[Plate], filaments: Sequence[Colour]) -> dict[str, str | list[str]]:
    printer, count = plates[0].printer, len(filaments)
    (process_of, filament_of), model = _CONFIRMED[printer.preset], printer.model.label
    process = {**for_bambu(printer.layer), "initial_layer_print_height": printer.layer}
    towers = [[side + _TOWER_INSET for side in plate.tower[:2]] if plate.tower else _IDLE_TOWER for plate in plates]
    (width, depth), flush = printer.bed, round(printer.model.changer.purge)
    values: dict[str, object] = {
        "name": "project_settings",
        "from": "project",
        "version": _VERSION,
        "printer_technology": "FFF",
        "printer_settings_id": f"{model} {_NOZZLE} nozzle",
        "printer_model": model,
        "printer_variant": _NOZZLE,
        "nozzle_diameter": [_NOZZLE],
        "printable_area": [f"{x:g}x{y:g}" for x, y in ((0, 0), (width, 0), (width, depth), (0, depth))],
        "printable_height": f"{printer.height:g}",
        "curr_bed_type": BED_TYPE,
        "print_settings_id": f"0.20mm Standard @BBL {process_of}",
        **process,
        "filament_settings_id": [f"Bambu PLA Basic @BBL {filament_of}"] * count,
        "filament_colour": [colour.hex for colour in filaments],
        "filament_type": ["PLA"] * count,
        "filament_diameter": [1.75] * count,
        "filament_extruder_variant": ["Direct Drive Standard"] * count,
        "filament_self_index": list(range(1, count + 1)),
        # These two run over the process, each filament and the printer.
        "inherits_group": [""] * (count + 2),
        "different_settings_to_system": [";".join(sorted(process)), *[""] * (count + 1)],
        "flush_volumes_matrix": [flush * (old != new) for old in filaments for new in filaments],
        "flush_volumes_vector": [flush // 2] * (2 * count),
        "wipe_tower_x": [round(x, 2) for x, _ in towers],
        "wipe_tower_y": [round(y, 2) for _, y in towers],
    }
    return {key: list(map(str, value)) if isinstance(value, list) else str(value) for key, value in values.items()}
