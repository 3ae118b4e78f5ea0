"""The reader's last result, which the notebook keeps when the control starts afresh."""

import ipywidgets as widgets

from ..widgets import controls
from ..widgets.keeper import keeper
from .wording import image, paragraph

KEY = "upload result"
PREFACE = "Your last result is kept in this notebook. For its model, tune on that table again."


class LastResult(widgets.VBox):
    """Hidden while there is none, or while the control shows that same result itself."""

    def __init__(self) -> None:
        self.page = widgets.HTML()
        self.forget = controls.button("Remove it from the notebook", lambda: self.keep(None))
        self.png, self._repeats = "", False
        super().__init__([self.page, self.forget])
        keeper().observe(self._show, ["saved", "changed"])
        self._show()

    def keep(self, result: dict[str, str] | None) -> None:
        """A result has `words` and a `png`."""
        self._repeats = True
        keeper().keep({KEY: result})
        self._show()

    def reveal(self) -> None:
        self._repeats = False
        self._show()

    def _show(self, _: object = None) -> None:
        result = None if self._repeats else keeper().recall(KEY).get("")
        self.layout.display = None if result else "none"
        self.png = result["png"] if result else ""
        self.page.value = (
            "<hr>" + paragraph(f"{PREFACE}\n{result['words']}") + image(self.png) if result else ""
        )
