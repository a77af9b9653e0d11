// A setting that is taken from a constant in the game's own source.
#ifndef JUMPTUNE_GAME_WRITE_LINKS_LINK_H
#define JUMPTUNE_GAME_WRITE_LINKS_LINK_H

#include "game/fit/quote.h"
#include "settings/settings.h"
#include "source/constant.h"

// How a link's line is found again when lines have moved.
typedef struct {
    char *text;       // NULL if it is not known
    int index, count; // its index among the lines that differ only in numbers, and their count
} LineAnchor;

typedef struct {
    SettingId setting;
    char *path;        // NULL for no link
    char *name;        // NULL to take the one number on the line
    int line;          // 0 unless one was picked
    int position;      // among the numbers on that line, from 1; 0 for the only one
    Phrase scale_text; // such as "*9.81"; empty for none
    double scale;
    bool scales_gravity; // the constant is a multiple of gravity

    // As the file was when last read or written.
    Value value;
    double raw;
    Quote quote;
    bool was_written;
    Storage storage;
    LineAnchor place;
} Link;

typedef struct {
    Link link[SETTING_COUNT];
} Links;

// Reads SETTING=FILE:NAME@LINE*SCALE, and replaces any link for that setting. A relative FILE is
// relative to the folder of `settings_path`, or is used unchanged if that is NULL.
bool links_add(Links *links, const char *text, const char *settings_path, SettingId *id,
               Error *error);
Links links_copy(const Links *links);
bool links_any(const Links *links);
void links_free(Links *links);

// The link as it would be typed, with `path` for its file.
void link_format(const Link *link, const char *path, Text *out);
bool links_same_target(const Link *a, const Link *b);

// Reads every linked constant into `settings`. `final` says what units and subpixels will be once
// every layer is in, since those decide what the numbers in a source file mean.
bool links_read(Links *links, const Drafts *drafts, const Settings *final, Settings *settings,
                Notes *notes, Error *error);

// The link as it would be typed now, following its line if that has moved.
bool link_format_current(const Link *link, const Settings *settings, Text *out, Error *error);

// Finds the constant, in a file that may have changed since the link was read.
bool link_locate(const Link *link, const Source *source, const Settings *settings,
                 Constant *constant, Error *error);

// link_line.c
bool link_find_line(const Link *link, const Source *source, int *line, Error *error);
void link_remember_line(Link *link, const Source *source, const Constant *constant);
// These write and read a settings file's link-text value. Writing returns false if the link has no
// line text to save.
bool link_format_line_text(const Link *link, Text *out);
bool links_add_line_text(Links *links, const char *text, Error *error);
// Whether the constant is one side of a comparison.
bool constant_is_compared(const Source *source, const Constant *constant);

// If the definition runs only on some event, such as entering water, returns the line on which the
// name is initialised. Otherwise returns 0.
int definition_overridden_line(const Source *source, const Definition *definition,
                               const char *name);

// The value in the setting of one unit of the constant.
SourceScale link_scale(const Link *link, const Constant *constant, const Settings *settings);

// Stores the constant's current value and line in the link.
void link_remember(Link *link, const Source *source, const Constant *constant, Value value);

// Whether the setting no longer has the value that is in the file.
bool link_differs(const Link *link, const Settings *settings);

#endif
