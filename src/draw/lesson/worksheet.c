// A printable worksheet of exercises, with worked answers.
#include "draw/lesson/page.h"
#include "settings/format.h"

#include <math.h>
#include <stdint.h>

typedef struct {
    uint64_t state; // of a linear congruential generator, the same on every machine
    bool with_answers;
    int number;
    Text *out;
} Sheet;

static int random_int(Sheet *sheet, int low, int high) {
    sheet->state = sheet->state * 6364136223846793005U + 1442695040888963407U;
    return low + (int)((sheet->state >> 33) % (uint64_t)(high - low + 1));
}

// A random jump in whole numbers. Any remainder is under half a g, so that rounding to the nearest
// goes wrong.
static WorkedJump random_jump(Sheet *sheet, int whole_gravities, bool has_remainder, Order order) {
    const int gravity = random_int(sheet, 3, 8),
              remainder = has_remainder ? random_int(sheet, 1, (gravity - 1) / 2) : 0;
    return work_out((Plain){whole_gravities * gravity + remainder, gravity, order});
}

static void add_paragraph(Sheet *sheet, const char *label, const char *text) {
    enum { WIDTH = 76, MAX_ROWS = 12 };
    Canvas canvas = {0};
    Pane pane = canvas_reset(&canvas, WIDTH, MAX_ROWS);
    pane_text(pane_take_left(&pane, 4), 0, 0, ROLE_TEXT, label);
    pane_wrap(pane, ROLE_TEXT, text);
    canvas_to_text(&canvas, sheet->out);
    canvas_free(&canvas);
}

static void add_question(Sheet *sheet, Phrase given, const char *question) {
    Text text = {0};
    text_printf(&text, "%s. %s", given.text, question);
    add_paragraph(sheet, phrase("%d.", ++sheet->number).text, text.bytes);
    text_free(&text);
}

// Frees the answer. A worksheet has room to write in its place.
static void add_answer(Sheet *sheet, Text *answer) {
    text_add(sheet->out, sheet->with_answers ? "\n" : "\n\n\n\n");
    if (sheet->with_answers) {
        add_paragraph(sheet, "", answer->bytes);
        text_add_char(sheet->out, '\n');
    }
    text_free(answer);
}

static void add_exercise(Sheet *sheet, Phrase given, const char *question, Text *answer) {
    add_question(sheet, given, question);
    add_answer(sheet, answer);
}

static Phrase given_of(Plain plain) {
    return phrase("f = %s, g = %s, %s", format_number(plain.force).text,
                  format_number(plain.gravity).text,
                  setting_at(SET_ORDER)->choices((int)plain.order));
}

static Text worked_answer(const WorkedJump *worked) {
    Text text = {0};
    const Plain plain = worked->plain;
    text_printf(&text, "t = ceil(%s) = ceil(%s) = %d\nh = %s = %s - %s = %s",
                worked->formula->ratio, format_ratio(worked->ratio).text, worked->t,
                worked->formula->height, format_number(plain.force * worked->t).text,
                format_number(plain.gravity * worked->units).text,
                format_number(worked->height).text);
    return text;
}

static void ask_by_hand(Sheet *sheet) {
    const WorkedJump worked = random_jump(sheet, random_int(sheet, 3, 5), true, ORDER_MOVE_FIRST);
    Text answer = {0};
    for (int frame = 1; frame <= worked.t; frame++)
        text_printf(&answer, "%s%s", frame > 1 ? " + " : "The climbs are ",
                    format_number(plain_climb(worked.plain, frame)).text);
    text_printf(&answer, ", so t = %d and h = %s.", worked.t, format_number(worked.height).text);
    add_exercise(sheet, given_of(worked.plain),
                 "List what each frame climbs. How many frames rise, and how high?", &answer);
}

static void ask_by_formula(Sheet *sheet) {
    WorkedJump worked = random_jump(sheet, random_int(sheet, 8, 14), true, ORDER_MOVE_FIRST);
    Text answer = worked_answer(&worked);
    text_printf(&answer, "\nRound gives t = %d, and misses the last frame's climb of %s.",
                worked.t - 1, format_number(worked.remainder).text);
    add_exercise(sheet, given_of(worked.plain),
                 "Find t and h by the formula. What would round, in place of ceil, miss?", &answer);

    worked = random_jump(sheet, random_int(sheet, 4, 9), false, ORDER_MOVE_FIRST);
    answer = worked_answer(&worked);
    text_add(&answer, "\ng divides f, so there is no remainder to round.");
    add_exercise(sheet, given_of(worked.plain), "Find t and h. Why do floor and ceil agree here?",
                 &answer);

    worked = random_jump(sheet, random_int(sheet, 5, 9), true, ORDER_GRAVITY_FIRST);
    answer = worked_answer(&worked);
    text_printf(&answer,
                "\nMove-first has one more frame at the start, which climbs f, so it reaches %s.",
                format_number(worked.height + worked.plain.force).text);
    add_exercise(sheet, given_of(worked.plain), "Find t and h. How high would move-first reach?",
                 &answer);
}

static void ask_about_textbook(Sheet *sheet) {
    const WorkedJump worked = random_jump(sheet, random_int(sheet, 4, 8), false, ORDER_MOVE_FIRST);
    Text answer = worked_answer(&worked);
    text_printf(&answer,
                "\nThe textbook gives %s. Each of the %d rows goes g/2 past its smooth line, which "
                "makes %s.",
                format_number(textbook_height(worked.plain)).text, worked.t,
                format_number(worked.t * worked.plain.gravity / 2).text);
    add_exercise(sheet, given_of(worked.plain),
                 "By how much does the textbook's f*f/(2*g) miss, and why?", &answer);
}

// The grid has a cell for each g of the force, on each frame that rises.
static void ask_for_triangle(Sheet *sheet) {
    const int t = random_int(sheet, 4, 6);
    const WorkedJump worked = random_jump(sheet, t, false, ORDER_MOVE_FIRST);
    Text answer = {0};
    add_question(sheet, given_of(worked.plain),
                 "A cell is one g. In each row, shade what gravity has taken by then. How many "
                 "cells are shaded, and what height do the others give?");
    for (int frame = 1; frame <= t; frame++) {
        text_printf(sheet->out, "%s    frame %d  ", frame == 1 ? "\n" : "", frame);
        for (int cell = 1; cell <= t; cell++)
            text_add(sheet->out, sheet->with_answers && cell < frame ? "[#]" : "[ ]");
        text_add_char(sheet->out, '\n');
    }
    text_printf(&answer, "t*(t-1)/2 = %g are shaded. The other %g give h = %g*%g = %g.",
                worked.units, t * t - worked.units, t * t - worked.units, worked.plain.gravity,
                worked.height);
    add_answer(sheet, &answer);
}

// The force is drawn until its height is five times a whole number.
static void ask_for_spring(Sheet *sheet) {
    WorkedJump worked;
    do
        worked = random_jump(sheet, random_int(sheet, 5, 8), true, ORDER_MOVE_FIRST);
    while (fmod(worked.height, 5) != 0);
    const double gravity = worked.plain.gravity;
    const int t = worked.t;
    Text answer = {0};
    text_printf(&answer,
                "h = 5*%g = %g. In t frames he rises at most g*t*(t+1)/2: %g in %d, and %g in %d. "
                "So t = %d.\n"
                "f = (h + g*t*(t-1)/2) / t = (%g + %g) / %d = %g",
                worked.height / 5, worked.height, gravity * worked.units, t - 1,
                gravity * t * (t + 1) / 2, t, t, worked.height, gravity * worked.units, t,
                worked.plain.force);
    add_exercise(
        sheet, phrase("g = %g, move-first", gravity),
        phrase(
            "The hero is %g tall. Design a spring: which force throws him five times his height?",
            worked.height / 5)
            .text,
        &answer);
}

void lesson_worksheet(unsigned seed, bool with_answers, Text *out) {
    Sheet sheet = {seed, with_answers, 0, out};
    text_printf(out, "Jump heights: %s %u\n\n", with_answers ? "the key to worksheet" : "worksheet",
                seed);
    text_add(out, "A jump starts at a speed f, and gravity takes g off it in each frame. t is "
                  "how\nmany frames rise, and h the height. Ceil rounds up.\n\n");
    for (Order order = 0; order < ORDER_COUNT; order += ORDER_GRAVITY_FIRST) {
        const FormulaText *formula = formula_text(order);
        text_printf(out, "    %-15s%s; %-9s%-20sh = %s\n",
                    setting_at(SET_ORDER)->choices((int)order), formula->loop[0], formula->loop[1],
                    phrase("t = ceil(%s)", formula->ratio).text, formula->height);
    }
    text_add_char(out, '\n');
    ask_by_hand(&sheet);
    ask_by_formula(&sheet);
    ask_about_textbook(&sheet);
    ask_for_triangle(&sheet);
    ask_for_spring(&sheet);
}
