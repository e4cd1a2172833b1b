"""Now in `printing`."""

from boardgen.config.sections.printing import PRESETS as PRESETS
from boardgen.config.sections.printing import Changer as Changer
from boardgen.config.sections.printing import Printer as Printer
from boardgen.config.sections.printing import PrinterModel as PrinterModel
from boardgen.config.sections.printing import Zone as Zone
