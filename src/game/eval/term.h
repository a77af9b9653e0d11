// Expression graphs that record how each number was computed from the literals in the game's files.
#ifndef JUMPTUNE_GAME_EVAL_TERM_H
#define JUMPTUNE_GAME_EVAL_TERM_H

#include "base/list.h"
#include "base/map.h"
#include "source/number_type.h"

#include <stdint.h>

// In order from the kind that a write most prefers to change to the kind that it never changes.
typedef enum {
    SITE_LINKED, // a constant that the user named
    SITE_NAMED,  // the whole value of a definition, or a value in a scene
    SITE_INLINE, // part of a statement or a formula
    SITE_WORLD,  // a setting of the whole project, such as its gravity or its tick rate
    SITE_DEFAULT // an engine default, which is in no file
} SiteKind;
_Static_assert(SITE_WORLD + 1 == SITE_DEFAULT, "these two are last, and are tested as a range");

// Where a number is written.
typedef struct {
    SiteKind kind;
    int file;
    int line;
    uint32_t start, end; // includes the sign in a scene, but not in code
    double value;
    Symbol name; // of the definition that contains it; may be NULL
    NumberType type;
    bool is_whole;    // it has to stay a whole number
    Symbol component; // "x", "y" or "z" if it is one of a vector's; otherwise NULL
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
    TERM_ROUNDED // a rounded position or speed; `unrounded` ignores the rounding
} TermKind;
_Static_assert(TERM_COPY == 3, "the kinds from TERM_COPY on have operands");

typedef enum { TERM_FROM_LAUNCH = 1 << 0, TERM_FROM_STEP = 1 << 1 } TermFlag;

// A node of the graph, referred to by index. Its operands have lower indexes. Term 0 is the
// constant 0.
typedef struct {
    uint8_t kind, flags;
    int left, right;
    int guess; // 1 + the index of a guess that it rests on; 0 for none
    double value;
    double unrounded; // the value with every TERM_ROUNDED left unrounded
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

// If the term is a site, or a constant times one, marks that site as a whole number that must fit
// `type`.
void term_keep_whole(Terms *terms, int term, NumberType type);

// Whether `part` is the term itself or an operand within a few levels of it.
bool term_has_part(const Terms *terms, int term, int part);

// The term's smooth value with `part` multiplied by `factor`.
double term_if_scaled(const Terms *terms, int term, int part, double factor);

// A copy of a term and all its operands, which can be evaluated with other values for its sites.
typedef LIST_OF(Term) Formula;

Formula formula_of(const Terms *terms, int term);

// The site with that index, times a factor.
Formula formula_of_site(int site, double factor);
bool formula_has_site(const Formula *formula, int site);

// `values` has one for each site.
double formula_value(const Formula *formula, const double *values);

#endif
