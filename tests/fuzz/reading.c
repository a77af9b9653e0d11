// Checks that any script gives a finite force or an error. The first byte picks its language.
#include "game/fit/reading.h"
#include "fuzz/target.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const EXTENSIONS[] = {"gd", "cs", "gml", "py", "lua",
                                             "p8", "js", "cpp", "rs"};
    char folder[] = "/tmp/jumptune-fuzz-XXXXXX";
    if (size == 0)
        return 0;
    require(mkdtemp(folder) != NULL);
    Phrase path = phrase("%s/player.%s", folder, EXTENSIONS[data[0] % COUNT_OF(EXTENSIONS)]);
    FILE *script = fopen(path.text, "wb");
    require(script && fwrite(data + 1, 1, size - 1, script) == size - 1 && fclose(script) == 0);
    Reading reading;
    Error error;
    if (reading_make(folder, (ReadingOptions){.is_for_write = true}, &reading, &error))
        require(isfinite(reading.settings.value[SET_FORCE].number));
    reading_free(&reading);
    unlink(path.text);
    rmdir(folder);
    return 0;
}
