#include "settings/preset.h"

#include "settings/layer.h"

#include <assert.h>
#include <stddef.h>

static const char MARIO_LIMIT[] = "exact up to the apex only: the game's terminal speed varies";

// clang-format off
static const Preset PRESETS[] = {
    {"sonic", "sonicretro/s1disasm",
     .text = {[SET_SUBPIXELS] = "256", [SET_FORCE] = "$680", [SET_GRAVITY] = "$38",
              [SET_MODEL] = "cut", [SET_CUT_SPEED] = "$400", [SET_RUN] = "6", [SET_BODY] = "39"}},
    {"sonic-water", "sonicretro/s1disasm", .based_on = "sonic",
     .text = {[SET_FORCE] = "$380", [SET_GRAVITY] = "$10", [SET_CUT_SPEED] = "$200",
              [SET_RUN] = "off"}},
    {"sonic-spring", "sonicretro/s1disasm, the yellow spring", .based_on = "sonic",
     .text = {[SET_FORCE] = "$A00", [SET_MODEL] = "impulse"}},
    {"knuckles", "Sonic Physics Guide", .based_on = "sonic",
     .text = {[SET_FORCE] = "$600"}},
    {"mario", "SMBDIS.ASM", .limit = MARIO_LIMIT,
     .text = {[SET_SUBPIXELS] = "256", [SET_FORCE] = "$400", [SET_GRAVITY] = "$20",
              [SET_RELEASE_GRAVITY] = "$70", [SET_FALL_GRAVITY] = "$70", [SET_MAX_FALL] = "$480",
              [SET_RUN] = "1.5", [SET_TILE] = "16"}},
    {"mario-run", "SMBDIS.ASM", .limit = MARIO_LIMIT, .based_on = "mario",
     .text = {[SET_FORCE] = "$500", [SET_GRAVITY] = "$28", [SET_RELEASE_GRAVITY] = "$90",
              [SET_FALL_GRAVITY] = "$90", [SET_RUN] = "2.5"}},
    {"mega-man", "plasticsmoke/megaman2-disassembly-ca65",
     .text = {[SET_SUBPIXELS] = "256", [SET_FORCE] = "$4DF", [SET_GRAVITY] = "$40",
              [SET_MODEL] = "cut", [SET_CUT_SPEED] = "$100", [SET_CUT_ABOVE] = "$1FF",
              [SET_MAX_FALL] = "$C00", [SET_RUN] = "$150"}},
    {"super-metroid", "snesrev/sm",
     .limit = "exact up to the apex only: the game resets the speed at the top",
     .text = {[SET_FORCE] = "4.875", [SET_GRAVITY] = "0.109375", [SET_MODEL] = "cut",
              [SET_MAX_FALL] = "5.03125"}},
    {"cave-story", "CSE2",
     .text = {[SET_SUBPIXELS] = "512", [SET_RATE] = "50", [SET_ORDER] = "gravity-first",
              [SET_FORCE] = "$500", [SET_GRAVITY] = "$20", [SET_RELEASE_GRAVITY] = "$50",
              [SET_FALL_GRAVITY] = "$50", [SET_MAX_FALL] = "$5FF", [SET_RUN] = "$32C",
              [SET_TILE] = "16", [SET_BODY] = "16"}},
    {"celeste", "NoelFB/Celeste, Player.cs",
     .text = {[SET_UNITS] = "second", [SET_ORDER] = "gravity-first", [SET_FORCE] = "105",
              [SET_GRAVITY] = "900", [SET_MODEL] = "sustain", [SET_HOLD_TIME] = "0.2s",
              [SET_APEX_SPEED] = "40", [SET_APEX_SCALE] = "0.5", [SET_MAX_FALL] = "160",
              [SET_RUN] = "90", [SET_TILE] = "8", [SET_BODY] = "11"}},
    {"quake", "id-Software/Quake", .length_unit = "units",
     .text = {[SET_UNITS] = "second", [SET_RATE] = "72", [SET_ORDER] = "gravity-first",
              [SET_FORCE] = "270", [SET_GRAVITY] = "800", [SET_RUN] = "320", [SET_BODY] = "56"}},
    {"minecraft", "the published height and airtime", .length_unit = "m",
     .text = {[SET_RATE] = "20", [SET_FORCE] = "0.42", [SET_GRAVITY] = "0.08",
              [SET_DRAG] = "0.02"}},
    {"melee-fox", "doldecomp/melee; launch speed from meleelight", .length_unit = "units",
     .text = {[SET_FORCE] = "3.68", [SET_GRAVITY] = "0.23", [SET_MAX_FALL] = "2.8"}},
};
// clang-format on

const Preset *preset_at(int index) {
    return index < COUNT_OF(PRESETS) ? &PRESETS[index] : NULL;
}

const char *preset_name_at(int index) {
    return index < COUNT_OF(PRESETS) ? PRESETS[index].name : NULL;
}

bool preset_find(const char *name, const Preset **preset, Error *error) {
    int index;
    if (!names_choose(preset_name_at, "preset", name, &index, error))
        return false;
    *preset = preset_at(index);
    return true;
}

static void overlay(Layer *layer, const Preset *preset) {
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (preset->text[id])
            layer->text[id] = preset->text[id];
}

void preset_apply(const Preset *preset, Settings *settings) {
    // A preset always sets these, so that no engine's default changes what its numbers mean.
    Layer layer = {.text = {[SET_UNITS] = "frame", [SET_ORDER] = "move-first", [SET_RATE] = "60"}};
    if (preset->based_on)
        overlay(&layer, preset_at(names_find(preset_name_at, preset->based_on)));
    overlay(&layer, preset);

    Error error;
    SettingSet given = settings->given;
    bool valid = layer_apply(&layer, settings, &error);
    assert(valid);
    (void)valid;
    settings->given = given;
    settings->preset = preset;
}

Settings preset_settings(const Preset *preset) {
    Settings settings = settings_defaults();
    preset_apply(preset, &settings);
    return settings;
}
