#include "game/links/survey.h"

#include "base/escape.h"
#include "base/memory.h"
#include "game/links/link.h"
#include "settings/format.h"
#include "settings/parse.h"
#include "source/constant.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// How likely a name is to be the force or gravity.
enum {
    SCORE_STRONG = 100,     // it says gravity, or both jump and a word such as speed
    SCORE_WEAK = 50,        // it says only jump
    PENALTY_SPECIAL = 45,   // it names a variant, such as a wall jump
    MAX_LENGTH_PENALTY = 30 // each letter costs 1, so that the plainest name wins
};

// Thresholds for guessing units from the sizes of the constants.
enum {
    MIN_GRAVITY_PER_SECOND = 5, // a smaller gravity, with no force, is taken as per frame
    MIN_APEX_FRAMES = 3,        // a smaller force / gravity is a time in seconds
    MAX_FRAME_FORCE = 100,      // too fast for pixels a frame, so per second or in subpixels
    MIN_16_16_FORCE = 0x8000    // too large for signed 8.8 fixed point, so 16.16
};

// Lower case letters alone, so that JUMP_SPEED and jumpSpeed look alike.
static Phrase letters_of(const char *name) {
    Phrase letters = {""};
    for (size_t n = 0; *name && n < sizeof letters.text - 1; name++)
        if (isalpha((unsigned char)*name))
            letters.text[n++] = (char)tolower((unsigned char)*name);
    return letters;
}

// `words` is separated by spaces.
static bool mentions(const char *name, const char *words) {
    Phrase letters = letters_of(name);
    for (size_t length; *words; words += length + (words[length] == ' ')) {
        length = strcspn(words, " ");
        if (strstr(letters.text, phrase("%.*s", (int)length, words).text))
            return true;
    }
    return false;
}

// Above 0 for a name that could be that setting, and more for a likelier one.
static int likelihood(const char *name, SettingId id) {
    static const char SPECIAL[] =
        "wall double air water min max cut low short release fall dash super";
    // A count such as maxJumps, but not jumpSpeed or jumpStrength.
    bool counts = mentions(name, "jumps") && !mentions(name, "jumpsp jumpst");
    if (counts || mentions(name, "time frames count buffer height key button sound left"))
        return 0;
    int score = 0;
    if (id == SET_FORCE && mentions(name, "jump jmp"))
        score = mentions(name, "force speed vel power strength impulse spd") ? SCORE_STRONG
                                                                             : SCORE_WEAK;
    if (id == SET_FORCE && mentions(name, "grav mult boost"))
        score = 0;
    if (id == SET_GRAVITY && mentions(name, "grav grv"))
        score = SCORE_STRONG;
    if (score == 0)
        return 0;
    return max_int(1, score - (mentions(name, SPECIAL) ? PENALTY_SPECIAL : 0) -
                          min_int(MAX_LENGTH_PENALTY, (int)strlen(letters_of(name).text)));
}

static void add_candidate(Survey *survey, const Source *source, const Definition *definition,
                          const Constant *constant) {
    char *name = memory_copy_span(source->file.text.bytes + definition->name.start,
                                  definition->name.end - definition->name.start);
    bool is_out_of_room =
        survey->count >= MAX_CANDIDATES * 9 / 10 && !mentions(name, "jump jmp grav grv");
    if (is_out_of_room || survey->count == MAX_CANDIDATES ||
        (mentions(name, "jump jmp grav grv") &&
         definition_overridden_line(source, definition, name) > 0)) {
        free(name);
        return;
    }
    Candidate candidate = {.name = name,
                           .raw = fabs(constant->raw),
                           .line = definition->line,
                           .is_hex = constant->style.radix == 16,
                           .is_integer = constant->is_integer};
    survey->candidates =
        memory_resize(survey->candidates, (size_t)survey->count + 1, sizeof candidate);
    survey->candidates[survey->count++] = candidate;
}

static void mark_repeated_names(Survey *survey, const Source *source,
                                const Definition *definition) {
    for (Candidate *candidate = survey->candidates; candidate < survey->candidates + survey->count;
         candidate++)
        if (candidate->line != definition->line &&
            definition_is_named(source->file.text.bytes, definition, candidate->name))
            candidate->name_repeats = true;
}

static void list_candidates(Survey *survey, const Source *source) {
    Constant constant;
    Error unused;
    int numbers = 0;
    for (int i = 0; i < source->definitions.count; i++) {
        const Definition definition = source->definitions.items[i];
        if (constant_read(source, &definition, DEFAULT_SUBPIXELS, &constant, &unused)) {
            add_candidate(survey, source, &definition, &constant);
            numbers++;
        } else if (survey->unread_gravity_line == 0 &&
                   likelihood(phrase("%.*s", (int)(definition.name.end - definition.name.start),
                                     source->file.text.bytes + definition.name.start)
                                  .text,
                              SET_GRAVITY) > 0) {
            survey->unread_gravity_line = definition.line;
        }
    }
    // If some constants were left out, any name may repeat, so every link gets a line number.
    for (int i = 0; i < survey->count; i++)
        survey->candidates[i].name_repeats = numbers > survey->count;
    for (int i = 0; numbers == survey->count && i < source->definitions.count; i++)
        if (constant_read(source, &source->definitions.items[i], DEFAULT_SUBPIXELS, &constant,
                          &unused))
            mark_repeated_names(survey, source, &source->definitions.items[i]);
}

static int likeliest(const Survey *survey, SettingId id) {
    int best = -1;
    int best_score = 0;
    for (int i = 0; i < survey->count; i++) {
        int score = survey->candidates[i].raw > 0 ? likelihood(survey->candidates[i].name, id) : 0;
        if (score > best_score) {
            best = i;
            best_score = score;
        }
    }
    return best;
}

static const char *guess_engine(const Source *source) {
    static const char *const SIGNS[][2] = {
        {"CharacterBody", "godot-character"},
        {"KinematicBody", "godot-character"},
        {"move_and_slide", "godot-character"},
        {"extends RigidBody", "godot-rigid"},
        {"Rigidbody2D", "unity2d"},
        {"gravityScale", "unity2d"},
        {"m_GravityScale", "unity2d"},
        {"Rigidbody", "unity3d"},
        {"love.physics", "love"},
        {"Phaser", "phaser"},
        {"Matter.", "matter"},
        {"b2World", "box2d"},
    };
    for (int i = 0; i < COUNT_OF(SIGNS); i++)
        if (strstr(source->file.text.bytes, SIGNS[i][0]))
            return SIGNS[i][1];
    return strcmp(source->language->export_name, "gdscript") == 0 ? "godot-character" : "plain";
}

static const Candidate *chosen(const Survey *survey, SettingId id) {
    return survey->chosen[id] >= 0 ? &survey->candidates[survey->chosen[id]] : NULL;
}

// A gravity scale multiplies the world's default gravity: 980 in Godot, and 9.81 in Unity.
static const char *survey_scale(const Survey *survey, SettingId id) {
    const Candidate *gravity = chosen(survey, SET_GRAVITY);
    if (id != SET_GRAVITY || !gravity || survey->units != UNITS_SECOND ||
        !mentions(gravity->name, "scale"))
        return "";
    return strncmp(engine_name_at(survey->engine), "godot", 5) == 0 ? "*980" : "*9.81";
}

// Force over gravity is the time to the apex: a few tenths in seconds, and a dozen or so in frames.
static Units guess_units(const Survey *survey, const Source *source) {
    const Candidate *force = chosen(survey, SET_FORCE);
    const Candidate *gravity = chosen(survey, SET_GRAVITY);
    if (!force || !gravity || mentions(gravity->name, "scale")) {
        const Candidate *either = force ? force : gravity;
        bool large = either && !either->is_hex &&
                     either->raw >= (force ? MIN_PIXEL_FORCE : MIN_GRAVITY_PER_SECOND);
        return large || (gravity && force) || survey->engine != ENGINE_PLAIN ? UNITS_SECOND
                                                                             : UNITS_FRAME;
    }
    if (force->raw / gravity->raw < MIN_APEX_FRAMES)
        return UNITS_SECOND;
    bool fixed_point =
        force->is_hex || language_has(source->language, SYNTAX_ASSEMBLY | SYNTAX_TYPED_LITERALS);
    return force->raw >= MAX_FRAME_FORCE && !(fixed_point && force->is_integer) ? UNITS_MIXED
                                                                                : UNITS_FRAME;
}

static void guess_setup(Survey *survey, const Source *source, const Settings *given) {
    const Candidate *force = chosen(survey, SET_FORCE);
    bool engine_given = given->given & setting_bit(SET_ENGINE);
    survey->engine = engine_given ? (int)given->value[SET_ENGINE].number
                                  : names_find(engine_name_at, guess_engine(source));
    survey->units = given->chosen & setting_bit(SET_UNITS) ? settings_units(given)
                                                           : guess_units(survey, source);
    if (engine_given && survey->engine != ENGINE_PLAIN)
        survey->units = UNITS_SECOND;
    if (survey->units != UNITS_SECOND)
        survey->engine = ENGINE_PLAIN;
    if (given->chosen & setting_bit(SET_SUBPIXELS))
        survey->subpixels = (int)fmax(0, settings_amount(given, SET_SUBPIXELS));
    else if (force && survey->units == UNITS_FRAME && force->is_integer &&
             (force->is_hex || force->raw >= MAX_FRAME_FORCE))
        survey->subpixels = force->raw >= MIN_16_16_FORCE ? 0x10000 : (int)DEFAULT_SUBPIXELS;
}

bool survey_source(const char *path, const Settings *given, Survey *survey, Error *error) {
    Source source;
    *survey = (Survey){.path = path};
    if (!source_open(path, NULL, &source, error))
        return false;
    list_candidates(survey, &source);
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        survey->chosen[id] = id == SET_FORCE || id == SET_GRAVITY ? likeliest(survey, id) : -1;
    guess_setup(survey, &source, given);
    source_close(&source);
    return survey->count > 0 ||
           FAIL(
               error, STATUS_NO_ANSWER,
               "%s has no numeric constants; take a number from a line with --link force=FILE@LINE",
               path);
}

void survey_free(Survey *survey) {
    for (int i = 0; i < survey->count; i++)
        free(survey->candidates[i].name);
    free(survey->candidates);
    *survey = (Survey){0};
}

void survey_format_link(const Survey *survey, SettingId id, Text *out) {
    const Candidate *candidate = &survey->candidates[survey->chosen[id]];
    text_printf(out, "%s=%s:%s", setting_at(id)->name, survey->path, candidate->name);
    if (candidate->name_repeats)
        text_printf(out, "@%d", candidate->line);
    text_add(out, survey_scale(survey, id));
}

double assumed_gravity(Units units, double force) {
    if (units == UNITS_FRAME)
        return setting_at(SET_GRAVITY)->initial.number;
    // The size of the force tells metres from pixels. The engine cannot: Godot uses metres in 3D
    // and pixels in 2D.
    return round_to_digits((force < MIN_PIXEL_FORCE ? 9.81 : 980) / (units == UNITS_MIXED ? 60 : 1),
                           3);
}

void survey_format_options(const Survey *survey, Text *out) {
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        if (survey->chosen[id] < 0)
            continue;
        Text link = {0};
        survey_format_link(survey, id, &link);
        text_add(out, "--link ");
        escape_for_shell(out, link.bytes);
        text_add_char(out, ' ');
        text_free(&link);
    }
    if (survey->engine != ENGINE_PLAIN)
        text_printf(out, "--engine %s ", engine_name_at(survey->engine));
    if (survey->subpixels > 0)
        text_printf(out, "--subpixels %d ", survey->subpixels);
    const Candidate *force = chosen(survey, SET_FORCE);
    if (survey->chosen[SET_GRAVITY] < 0)
        text_printf(
            out, "--gravity %s ",
            format_number(assumed_gravity(survey->units, force ? force->raw : ASSUMED_FORCE)).text);
    text_printf(out, "--units %s", setting_at(SET_UNITS)->choices((int)survey->units));
}
