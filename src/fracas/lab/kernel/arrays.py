"""The kinds of array that both the template and the fray have."""

from typing import Annotated

import numpy as np

from fracas.lab.kernel import layout as k
from fracas.lab.kernel import tables
from fracas.lab.kernel.fields import Array, Grid, of

IntEach = Annotated[Array[int], of(np.int64, k.MOST)]  # one for each combatant
MaskEach = IntEach
IntByGroup = Annotated[Array[int], of(np.int64, k.MOST + 2)]  # by side, by kind of foe, or by token of the bag
ByPair = Annotated[Grid[int], of(np.int64, k.MOST, k.MOST)]
People = Annotated[Array[tables.Person], of(tables.Person, k.MOST)]
Counters = Annotated[Array[tables.Counter], of(tables.Counter, k.ROWS)]
