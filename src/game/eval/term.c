#include "game/eval/term.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>

static int add(Terms *terms, Term term) {
    LIST_ADD(terms->list, term);
    return terms->list.count - 1;
}

Terms terms_start(void) {
    Terms terms = {0};
    add(&terms, (Term){.kind = TERM_CONSTANT});
    return terms;
}

void terms_free(Terms *terms) {
    free(terms->list.items);
    free(terms->sites.items);
    map_free(&terms->site_terms);
}

int term_constant(Terms *terms, double value) {
    return value == 0
               ? 0
               : add(terms, (Term){.kind = TERM_CONSTANT, .value = value, .unrounded = value});
}

int term_step(Terms *terms, double seconds) {
    return add(
        terms,
        (Term){.kind = TERM_STEP, .flags = TERM_FROM_STEP, .value = seconds, .unrounded = seconds});
}

int term_site(Terms *terms, Site site) {
    // A default has no place, only a name. Any other site has a file and an offset.
    Symbol owner =
        site.kind == SITE_DEFAULT ? site.name : symbol_from(phrase("%d", site.file).text);
    size_t place = site.start;
    int term = map_get(&terms->site_terms, owner, place);
    if (term > 0)
        return term;
    LIST_ADD(terms->sites, site);
    term = add(terms, (Term){.kind = TERM_SITE,
                             .left = terms->sites.count - 1,
                             .value = site.value,
                             .unrounded = site.value});
    map_set(&terms->site_terms, owner, place, term);
    return term;
}

static bool has_operands(const Term *term) {
    return term->kind >= TERM_COPY;
}

static double apply(TermKind kind, double left, double right) {
    switch (kind) {
    case TERM_ADD:
        return left + right;
    case TERM_SUBTRACT:
        return left - right;
    case TERM_MULTIPLY:
        return left * right;
    case TERM_DIVIDE:
        return left / right;
    case TERM_POWER:
        return pow(left, right);
    case TERM_FLOOR:
        return floor(left);
    case TERM_CONSTANT:
    case TERM_SITE:
    case TERM_STEP:
    case TERM_COPY:
    case TERM_ROUNDED:
        break;
    }
    return left;
}

int term_make(Terms *terms, TermKind kind, int left, int right) {
    if (right == 0 && (kind == TERM_ADD || kind == TERM_SUBTRACT))
        return left;
    const Term a = *term_at(terms, left), b = *term_at(terms, right);
    return add(terms, (Term){.kind = (uint8_t)kind,
                             .flags = a.flags | b.flags,
                             .left = left,
                             .right = right,
                             .guess = a.guess ? a.guess : b.guess,
                             .value = apply(kind, a.value, b.value),
                             .unrounded = apply(kind, a.unrounded, b.unrounded)});
}

int term_scaled(Terms *terms, int term, double factor) {
    return factor == 1 ? term : term_make(terms, TERM_MULTIPLY, term, term_constant(terms, factor));
}

int term_rounded(Terms *terms, int term, double rounded) {
    int result = term_make(terms, TERM_ROUNDED, term, 0);
    term_at(terms, result)->value = rounded;
    return result;
}

void term_keep_whole(Terms *terms, int term, NumberType type) {
    const Term *at = term_at(terms, term);
    if (at->kind == TERM_MULTIPLY && term_at(terms, at->left)->kind == TERM_CONSTANT)
        at = term_at(terms, at->right);
    if (at->kind != TERM_SITE || at->value != floor(at->value))
        return;
    Site *site = &terms->sites.items[at->left];
    site->is_whole = true;
    site->type = type.high > 0 ? number_types_intersect(site->type, type) : site->type;
}

static bool has_part_within(const Terms *terms, int term, int part, int depth) {
    const Term *whole = term_at(terms, term);
    if (term == part)
        return true;
    if (term < part || depth <= 0 || !has_operands(whole))
        return false;
    return has_part_within(terms, whole->left, part, depth - 1) ||
           has_part_within(terms, whole->right, part, depth - 1);
}

bool term_has_part(const Terms *terms, int term, int part) {
    enum { DEPTH = 8 }; // deeper than the operations between one frame's position and the next
    return has_part_within(terms, term, part, DEPTH);
}

double term_if_scaled(const Terms *terms, int term, int part, double factor) {
    if (part > term)
        return term_at(terms, term)->unrounded;
    double *values = memory_resize(NULL, (size_t)(term - part) + 1, sizeof *values);
    values[0] = term_at(terms, part)->unrounded * factor;
    for (int i = part + 1; i <= term; i++) {
        const Term *step = term_at(terms, i);
        values[i - part] = step->unrounded;
        if (!has_operands(step))
            continue;
        const double left =
            step->left >= part ? values[step->left - part] : term_at(terms, step->left)->unrounded;
        const double right = step->right >= part ? values[step->right - part]
                                                 : term_at(terms, step->right)->unrounded;
        values[i - part] = apply(step->kind, left, right);
    }
    double value = values[term - part];
    free(values);
    return value;
}

Formula formula_of(const Terms *terms, int term) {
    // place[i] first marks whether term i is needed, and then holds its index in the formula.
    int *place = memory_zeroed((size_t)term + 1, sizeof *place);
    place[term] = 1;
    for (int i = term; i > 0; i--)
        if (place[i] && has_operands(term_at(terms, i)))
            place[term_at(terms, i)->left] = place[term_at(terms, i)->right] = 1;
    Formula formula = {0};
    for (int i = 0; i <= term; i++) {
        Term step = *term_at(terms, i);
        if (!place[i])
            continue;
        if (has_operands(&step)) {
            step.left = place[step.left];
            step.right = place[step.right];
        }
        place[i] = formula.count;
        LIST_ADD(formula, step);
    }
    free(place);
    return formula;
}

Formula formula_of_site(int site, double factor) {
    Formula formula = {0};
    LIST_ADD(formula, (Term){.kind = TERM_SITE, .left = site});
    LIST_ADD(formula, (Term){.kind = TERM_CONSTANT, .unrounded = factor});
    LIST_ADD(formula, (Term){.kind = TERM_MULTIPLY, .left = 0, .right = 1});
    return formula;
}

bool formula_has_site(const Formula *formula, int site) {
    for (int i = 0; i < formula->count; i++)
        if (formula->items[i].kind == TERM_SITE && formula->items[i].left == site)
            return true;
    return false;
}

double formula_value(const Formula *formula, const double *values) {
    double *results = memory_resize(NULL, (size_t)formula->count + 1, sizeof *results);
    double result = NAN;
    for (int i = 0; i < formula->count; i++) {
        const Term *term = &formula->items[i];
        if (has_operands(term))
            result = apply(term->kind, results[term->left], results[term->right]);
        else if (term->kind == TERM_SITE)
            result = values[term->left];
        else
            result = term->unrounded;
        results[i] = result;
    }
    free(results);
    return result;
}
