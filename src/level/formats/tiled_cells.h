// The numbers of the tiles in a layer of a Tiled map, in each of Tiled's encodings.
#ifndef JUMPTUNE_LEVEL_FORMATS_TILED_CELLS_H
#define JUMPTUNE_LEVEL_FORMATS_TILED_CELLS_H

#include "level/formats/elements.h"
#include "level/formats/formats.h"

typedef LIST_OF(uint32_t) TileNumbers;

// `holder` has the data: it is `format`, which names the encoding, or one of its chunks. Refuses
// the level unless there are exactly `count`. Free the list.
TileNumbers tile_numbers_read(const Element *format, const Element *holder, int count,
                              Level *level);

#endif
