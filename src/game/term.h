// Numbers that remember how they were computed, down to the literals in the game's files.
#ifndef JUMPTUNE_GAME_TERM_H
#define JUMPTUNE_GAME_TERM_H

#include "base/list.h"
#include "base/map.h"
#include "source/number_type.h"

#include <stdint.h>

// From the kind that a write would rather change to the kinds that it never does.
typedef enum {
    SITE_NAMED,  // all of a definition, or a value in a scene
    SITE_INLINE, // part of a statement or a formula
    SITE_WORLD,  // a setting of the whole project, such as its gravity or its tick rate
    SITE_DEFAULT // the engine's own; it is in no file
} SiteKind;

// Where a number is written.
typedef struct {
    SiteKind kind;
    int file;
    int line;
    uint32_t start, end; // in code the sign is outside; in a scene it is inside
    double value;
    Symbol name; // of what it is part of; may be NULL
    NumberType type;
    bool is_whole; // it has to stay a whole number
} Site;

typedef enum {
    TERM_CONSTANT,
    TERM_SITE, // `left` is its index
    TERM_STEP, // the seconds that a frame lasts
    TERM_COPY,
    TERM_ADD,
    TERM_SUBTRACT,
    TERM_MULTIPLY,
    TERM_DIVIDE,
    TERM_POWER,
    TERM_FLOOR,
    TERM_ROUNDED // a rounding of something in motion, which the smooth value leaves out
} TermKind;

typedef enum {
    TERM_FROM_LAUNCH = 1 << 0,
    TERM_FROM_STEP = 1 << 1,
    TERM_FROM_ROUNDING = 1 << 2
} TermFlag;

// Operands come before what is made of them. Term 0 is the constant 0.
typedef struct {
    uint8_t kind, flags;
    int left, right;
    int guess; // 1 + the index of a guess that it rests on; 0 for none
    double value;
    double smooth;
} Term;

typedef LIST_OF(Site) Sites;

typedef struct {
    LIST_OF(Term) list;
    Sites sites;
    Map site_terms;
} Terms;

Terms terms_start(void);
void terms_free(Terms *terms);

static inline Term *term_at(const Terms *terms, int term) {
    return &terms->list.items[term];
}

int term_constant(Terms *terms, double value);
int term_step(Terms *terms, double seconds);

// The same site always gives the same term.
int term_site(Terms *terms, Site site);
int term_make(Terms *terms, TermKind kind, int left, int right);
int term_scaled(Terms *terms, int term, double factor);
int term_rounded(Terms *terms, int term, double rounded);

// If it is a site, or the negative of one, that site has to stay a whole number that fits `type`.
void term_keep_whole(Terms *terms, int term, NumberType type);

// Whether `part` is among the nearest few terms that it is made of.
bool term_has_part(const Terms *terms, int term, int part);

// Its smooth value, had `part` been that many times as large.
double term_if_scaled(const Terms *terms, int term, int part, double factor);

// A term taken out on its own, to be worked out again from other values of its sites.
typedef LIST_OF(Term) Formula;

Formula formula_of(const Terms *terms, int term);

// `values` has one for each site. `step` is what a frame's seconds are multiplied by.
double formula_value(const Formula *formula, const double *values, double step);

#endif
