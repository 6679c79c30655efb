"""Does once what lessons do, on import, in the process from which notebooks' workers are forked.

Libraries set much up on first use, and every student's worker would otherwise pay for that.
"""

import sys

import matplotlib
from matplotlib_inline.config import InlineBackend

from mlkata.worker.shell import SHELL, run_cell

_TABLE_AND_FIGURE = """
import io
import matplotlib.pyplot as plt
import pandas as pd
from mlkata import plots

plots.use_style()
table = pd.read_csv(io.StringIO("a,b,label\\n0.5,1,0\\n1.5,2,1"))
X, y = table[["a", "b"]].to_numpy(), table["label"].to_numpy()
(ax,) = plots.panels()
ax.plot([0, 1], "o--", label="a line")
plots.score_contours(ax, lambda points: points[:, 0], X, boundary=1)
plots.decision_regions(ax, lambda points: points[:, 0] > 1, X, y, xlabel="a", ylabel="b")
ax.set_title("A title")
plt.show()
table
"""
_SCIKIT_LEARN = """
from sklearn.preprocessing import StandardScaler

StandardScaler().fit_transform(X)
"""

_printer = InlineBackend.instance()
_usual_options = _printer.print_figure_kwargs
with matplotlib.rc_context():
    run_cell(_TABLE_AND_FIGURE)
_printer.print_figure_kwargs = _usual_options  # a lesson need not use our style
if "sklearn" in sys.modules:
    run_cell(_SCIKIT_LEARN)
SHELL.reset()
