// Checks that any settings file that parses can be saved over, and then gives exactly what was
// saved.
#include "fuzz/target.h"
#include "session/settings_file.h"
#include "settings/preset.h"

#include <string.h>
#include <unistd.h>

static bool load(const JumpFile *file, Settings *settings) {
    Error error;
    *settings = settings_defaults();
    bool ok = jumpfile_apply(file, settings, &error);
    settings_fill_from_engine(settings);
    return ok;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    JumpFile file = {.path = "fuzzed.jump"};
    Links links = {0};
    Settings settings;
    Error error;
    text_add_span(&file.file.text, (const char *)data, size);
    if (textfile_decode(file.path, &file.file, &error)) {
        Text bytes = {0};
        textfile_encode(&file.file, &file.file.text, &bytes);
        require(bytes.length == size && memcmp(text_string(&bytes), data, size) == 0);
        text_free(&bytes);
        if (jumpfile_parse(&file, &error) && load(&file, &settings) &&
            settings_file_links(&file, &links, &error)) {
            const Settings saved =
                preset_settings(preset_at((int)(size % (size_t)names_count(preset_name_at))));
            links_free(&links);
            require(
                settings_file_update(&file, &(Saved){.settings = &saved, .links = &links}, &error));
            require(load(&file, &settings) && settings_equal(&settings, &saved));
        }
    }
    links_free(&links);
    jumpfile_free(&file);
    return 0;
}
