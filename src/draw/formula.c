#include "draw/formula.h"

#include "settings/format.h"
#include "settings/value_format.h"

#include <math.h>

const FormulaText *formula_text(Order order) {
    static const FormulaText FORMULAS[ORDER_COUNT] = {
        {{"y += v", "v -= g"},
         "f",
         "f/g",
         "t-1",
         "t*(t-1)/2",
         "f*t - g*t*(t-1)/2",
         "(f - (t-1)*g/2) * t"},
        {{"y += v - g/2", "v -= g"},
         "f - g/2",
         "f/g - 1/2",
         "t",
         "t*t/2",
         "f*t - g*t*t/2",
         "(f - t*g/2) * t"},
        {{"v -= g", "y += v"},
         "f - g",
         "f/g - 1",
         "t+1",
         "t*(t+1)/2",
         "f*t - g*t*(t+1)/2",
         "(f - (t+1)*g/2) * t"},
    };
    return &FORMULAS[order];
}

static Phrase formula_textbook(const Study *study, const char *name) {
    if (isnan(study->textbook))
        return phrase("%s", "");
    Phrase error = format_error_percent(study->textbook, study->outcome.height);
    Phrase height = format_digits(study->textbook, 6);
    return *error.text ? phrase("%s %s (%s)", name, height.text, error.text)
                       : phrase("%s %s", name, height.text);
}

// Writes the first wording that fits, and returns where it ends.
static int first_that_fits(Pane pane, int y, const Phrase *wordings, int count) {
    int i = 0;
    while (i < count - 1 && text_width(wordings[i].text) > pane.width)
        i++;
    pane_text_fitted(pane, 0, y, ROLE_TEXT, wordings[i].text);
    return text_width(wordings[i].text);
}

static int draw_frames_line(Pane pane, const Study *study) {
    static const char *const LESS[ORDER_COUNT] = {"", " - 1/2", " - 1"};
    const Plain plain = study->plain;
    const char *formula = formula_text(plain.order)->ratio;
    const double ratio = plain_ratio(plain);
    Phrase result = ratio <= -1 ? phrase("ceil(%s), so t = 0", format_ratio(ratio).text)
                                : phrase("ceil(%s) = %s", format_ratio(ratio).text,
                                         format_number(plain_rising_frames(plain)).text);
    Phrase wordings[] = {phrase("Frames that rise: t = ceil(%s) = ceil(%s / %s%s) = %s", formula,
                                format_number(plain.force).text, format_number(plain.gravity).text,
                                LESS[plain.order], result.text),
                         phrase("Frames that rise: t = ceil(%s) = %s", formula, result.text),
                         phrase("t = ceil(%s) = %s", formula, result.text),
                         phrase("t = %s", result.text)};
    return first_that_fits(pane, 0, wordings, COUNT_OF(wordings));
}

static int draw_height_line(Pane pane, const Study *study) {
    const char *formula = formula_text(study->plain.order)->height;
    Phrase height = format_number(plain_height(study->plain));
    Phrase wordings[] = {phrase("Height: h = %s = %s", formula, height.text),
                         phrase("h = %s = %s", formula, height.text),
                         phrase("h = %s", height.text)};
    return first_that_fits(pane, 1, wordings, COUNT_OF(wordings));
}

Phrase formula_rounding(const Study *study) {
    double gain = study->rounding_gain, height = study->outcome.height;
    Jump unrounded = study->jump;
    unrounded.round_move = unrounded.round_speed = ROUND_OFF;
    const char *exact = outcome_rise_complication(&unrounded) ? "without it the height is"
                                                              : "the triangle formula gives";
    if (!jump_rounds(&study->jump))
        return phrase("%s", "");
    if (gain == 0)
        return phrase("Rounding happens to leave the height as it is, %s.",
                      format_number(height).text);
    return phrase("Rounding %s %s: %s %s, not %s.", gain > 0 ? "adds" : "takes off",
                  format_length(&study->settings, round_to_digits(fabs(gain), 5)).text, exact,
                  format_number(height - gain).text, format_number(height).text);
}

// In a wider pane the textbook's height still ends here, to stay near the formula.
enum { TEXTBOOK_END_COLUMN = 78 };

void formula_draw(Pane pane, const Study *study) {
    int ends[2];
    if (study->complication) {
        Phrase height = format_number(plain_height(study->plain));
        Phrase why[] = {
            phrase("The triangle formula does not describe this jump: %s.", study->complication),
            phrase("No triangle: %s.", study->complication), phrase("Not a plain jump.")};
        const char *plain_jump = study->jump.model->launches
                                     ? "Force and gravity alone reach"
                                     : "A launch at its top speed would reach";
        Phrase plain_texts[] = {study->rounding_gain != 0
                                    ? formula_rounding(study)
                                    : phrase("%s %s.", plain_jump, height.text),
                                phrase("Plain jump: %s.", height.text)};
        ends[0] = first_that_fits(pane, 0, why, COUNT_OF(why));
        ends[1] = first_that_fits(pane, 1, plain_texts, COUNT_OF(plain_texts));
    } else {
        if (pane.height > 2)
            pane_text_fitted(
                pane_take_top(&pane, 1), 0, 0, ROLE_TEXT,
                study->jump.units != UNITS_FRAME || study->jump.mass != 1
                    ? phrase("Per frame, force f = %s and gravity g = %s; ceil rounds up.",
                             format_digits(study->plain.force, 5).text,
                             format_digits(study->plain.gravity, 5).text)
                          .text
                : pane.width >= 64
                    ? "f is the force, or starting speed; g is gravity; ceil rounds up."
                    : "f is the force, g is gravity, and ceil rounds up.");
        ends[0] = draw_frames_line(pane, study);
        ends[1] = draw_height_line(pane, study);
    }
    // The textbook formula has no sustained speed, so it is not shown for such a jump.
    if (study->complication && study->jump.model->window == WINDOW_SUSTAINS)
        return;
    Phrase textbook = formula_textbook(study, "textbook f*f/(2g):");
    if (ends[1] + 2 + text_width(textbook.text) > pane.width)
        textbook = formula_textbook(study, "textbook");
    int width = text_width(textbook.text);
    for (int y = 1; y >= 0; y--) {
        if (ends[y] + 2 + width <= pane.width) {
            pane_text(pane, max_int(ends[y] + 2, min_int(pane.width, TEXTBOOK_END_COLUMN) - width),
                      y, ROLE_TEXT, textbook.text);
            return;
        }
    }
    if (pane.height > 2)
        pane_text_fitted(pane, 0, 2, ROLE_TEXT, textbook.text);
}
