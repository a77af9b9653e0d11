#include "game/guess/likely_numbers.h"

#include "game/guess/words.h"
#include "io/path.h"
#include "source/constant.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

enum {
    BONUS_ON_LINE = 40,      // the line, or its comment, names what is sought
    BONUS_IN_ROUTINE = 25,   // the label or the function above it does
    BONUS_ROUTINES_JOB = 25, // and it is the last word of that name
    BONUS_IN_FILE = 20,      // the file's name does
    BONUS_SPEED = 20,        // the line names a vertical speed
    BONUS_PLAYER = 25,       // the file's name, or the routine's, names the player

    BONUS_PER_DOUBLING = 4, // of the number of files that name its routine
    PENALTY_ENEMY = 25,
    PENALTY_WRONG_USE = 40, // it is compared with, or it is added and is no gravity
    MIN_SCORE = 35,
    MAX_LINE_LENGTH = 300
};

static const char *const FRAGMENTS[SOUGHT_COUNT] = {[SOUGHT_FORCE] = "jump jmp",
                                                    [SOUGHT_GRAVITY] = "grav fall",
                                                    [SOUGHT_SPRING] =
                                                        "spring bounc trampol bumper"};

// Hex, and any number in assembly, is taken to count 256 to the pixel.
static bool has_usual_size(Sought sought, const Constant *constant, bool is_assembly) {
    const double size = fabs(constant->raw);
    if (constant->style.radix != 16 && !is_assembly)
        return size != 0 && size != 1 && (sought == SOUGHT_GRAVITY || size > 2);
    if (sought == SOUGHT_GRAVITY)
        return size >= 0x10 && size <= 0x100;
    return size >= 0x300 && size <= 0x2000;
}

typedef struct {
    Symbol line, routine, file;
    bool is_assembly;
} Names;

static bool ends_with_any(Symbol name, const char *fragments) {
    enum { LONGEST = 7 };
    name = symbol_folded(name);
    for (size_t length = 1; name && length <= LONGEST && length <= strlen(name); length++)
        if (symbol_among(symbol_from(name + strlen(name) - length), fragments))
            return true;
    return false;
}

static int score_number(Sought sought, Names names, const Constant *constant) {
    const char *fragments = FRAGMENTS[sought];
    const unsigned words = words_of(names.line),
                   owner = words_of(names.routine) | words_of(names.file);
    const bool adds = words_suggest(names.line, "add") || strstr(names.line, "+=");
    int score = 0;
    if (words_suggest(names.line, fragments))
        score += BONUS_ON_LINE;
    if (words_suggest(names.routine, fragments))
        score += BONUS_IN_ROUTINE;
    if (sought != SOUGHT_SPRING && ends_with_any(names.routine, fragments))
        score += BONUS_ROUTINES_JOB;
    if (words_suggest(names.file, fragments))
        score += BONUS_IN_FILE;
    if (score == 0 || !has_usual_size(sought, constant, names.is_assembly) ||
        (words & WORD_DRAWING) || words_suggest(names.line, "art tile"))
        return 0;
    if (sought != SOUGHT_SPRING && (words & WORD_SPEED) && (words & WORD_VERTICAL))
        score += BONUS_SPEED;
    if (words_suggest(names.line, "cmp btst and tst if") || (adds && sought != SOUGHT_GRAVITY))
        score -= PENALTY_WRONG_USE;
    if (sought != SOUGHT_SPRING)
        score += words_points(owner, WORD_PLAYER, BONUS_PLAYER) -
                 words_points(owner, WORD_ENEMY, PENALTY_ENEMY);
    return score;
}

static Phrase with_single_spaces(const char *text, Span line) {
    Phrase result = {""};
    size_t length = 0;
    for (size_t at = line.start; at < line.end && length + 1 < sizeof result.text; at++) {
        const bool is_space = isspace((unsigned char)text[at]);
        if (!is_space || (length > 0 && result.text[length - 1] != ' '))
            result.text[length++] = (char)(is_space ? ' ' : text[at]);
    }
    return result;
}

// A label that the author named, as opposed to a local one or one that is only an address.
static bool is_routines_name(const char *line, size_t length) {
    const bool is_address = strncmp(line, "loc", 3) == 0 || strncmp(line, "sub_", 4) == 0;
    return length > 0 && isalpha((unsigned char)*line) && !is_address;
}

// The last label, or other line that starts at the margin, from `*from` up to `end`.
static Symbol routine_before(const char *text, size_t *from, size_t end, Symbol routine) {
    for (; *from <= end; *from += strcspn(text + *from, "\n") + 1) {
        const size_t length = strcspn(text + *from, ":(=;\r\n");
        if (is_routines_name(text + *from, length) && length < MAX_LINE_LENGTH)
            routine = symbol_from_span(text + *from, length);
    }
    return routine;
}

typedef struct {
    LikelyNumber number;
    Symbol routine;
} Candidate;

typedef LIST_OF(Candidate) Candidates;

static void search_file(const Source *source, const char *path, int file, Candidates *found) {
    const Text *text = &source->file.text;
    Definitions numbers = definitions_of_numbers(text, source->language, 0);
    Names names = {.file = symbol_from(path_name(path)),
                   .is_assembly = language_has(source->language, SYNTAX_ASSEMBLY)};
    size_t searched = 0;
    for (int i = 0; i < numbers.count; i++) {
        const Definition *number = &numbers.items[i];
        const Span line = span_of_line(text, number->value.start);
        Constant constant;
        Error unused;
        if (line.end - line.start > MAX_LINE_LENGTH ||
            !constant_read(source, number, 0, &constant, &unused))
            continue;
        const Phrase shown = with_single_spaces(text->bytes, line);
        names.routine = routine_before(text->bytes, &searched, line.start, names.routine);
        names.line = symbol_from(shown.text);
        for (Sought sought = 0; sought < SOUGHT_COUNT; sought++) {
            const int score = score_number(sought, names, &constant);
            if (score >= MIN_SCORE)
                LIST_ADD(found[sought],
                         (Candidate){{file, number->line, number->value.start, shown, score},
                                     names.routine});
        }
    }
    free(numbers.items);
}

static int compare_candidates(const void *a, const void *b) {
    const LikelyNumber *first = a, *second = b;
    if (first->score != second->score)
        return second->score - first->score;
    return first->file != second->file ? first->file - second->file : first->line - second->line;
}

typedef LIST_OF(Source) Sources;

// Every object falls by the one routine for gravity.
static void favour_shared_routines(Candidates *candidates, const Sources *sources) {
    for (int i = 0; i < min_int(candidates->count, 2 * MAX_LIKELY_NUMBERS); i++) {
        Candidate *candidate = &candidates->items[i];
        int users = 1;
        for (int k = 0; k < sources->count && candidate->routine; k++)
            users += strstr(sources->items[k].file.text.bytes, candidate->routine) != NULL;
        candidate->number.score += (int)(BONUS_PER_DOUBLING * log2(users));
    }
}

static void sort_candidates(Candidates *candidates) {
    if (candidates->count > 0)
        qsort(candidates->items, (size_t)candidates->count, sizeof(Candidate), compare_candidates);
}

void likely_numbers_find(const FolderFiles *files, LikelyNumbers likely[SOUGHT_COUNT]) {
    enum { MAX_FILE_BYTES = 1 << 20, MAX_BYTES = 16 << 20 };
    Candidates found[SOUGHT_COUNT] = {{0}};
    Sources sources = {0};
    off_t bytes = 0;
    for (int i = 0; i < files->count && bytes < MAX_BYTES; i++) {
        const FolderFile *file = &files->items[i];
        Source source = {0};
        Error unused;
        const bool is_wanted =
            language_of(file->path) && !file->is_output && file->status.st_size <= MAX_FILE_BYTES;
        if (!is_wanted || !source_open_text(file->path, &source, &unused))
            continue;
        bytes += file->status.st_size;
        search_file(&source, file->path, i, found);
        LIST_ADD(sources, source);
    }
    sort_candidates(&found[SOUGHT_GRAVITY]);
    favour_shared_routines(&found[SOUGHT_GRAVITY], &sources);
    for (Sought sought = 0; sought < SOUGHT_COUNT; sought++) {
        sort_candidates(&found[sought]);
        likely[sought].count = min_int(found[sought].count, MAX_LIKELY_NUMBERS);
        for (int i = 0; i < likely[sought].count; i++)
            likely[sought].items[i] = found[sought].items[i].number;
        free(found[sought].items);
    }
    for (int i = 0; i < sources.count; i++)
        source_close(&sources.items[i]);
    free(sources.items);
}
