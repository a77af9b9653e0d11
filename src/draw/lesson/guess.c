// Replies to a learner's guesses. The reply to a wrong guess never gives the answer away.
#include "draw/lesson/page.h"
#include "settings/format.h"

#include <math.h>

// A guess that is rounded to two decimals, as 42.67 is, still counts.
static bool is_near(double guess, double value) {
    return fabs(guess - value) <= fmin(0.00501, 1e-3 * fabs(value));
}

Phrase lesson_judge_frames(Plain plain, double guess) {
    const WorkedJump worked = work_out(plain);
    if (guess == worked.t)
        return phrase("Right: t = %d.", worked.t);
    if (worked.t > 0 && guess == floor(worked.ratio))
        return phrase("%s rounds %s down, as floor%s would. The remainder still climbs.",
                      format_number(guess).text, format_ratio(worked.ratio).text,
                      guess == round(worked.ratio) ? " or round" : "");
    if (guess != round(guess))
        return phrase("A game makes no part of a frame, so t is a whole number.");
    if (guess == worked.t + 1)
        return phrase("Frame %s would climb %s, which is not upward.", format_number(guess).text,
                      format_short(plain_climb(plain, guess)).text);
    return phrase("Too %s. Take g off the speed until no climb is left.",
                  guess < worked.t ? "few" : "many");
}

Phrase lesson_judge_height(Plain plain, double guess) {
    const WorkedJump worked = work_out(plain);
    const double t = worked.t, whole = fmax(0, floor(worked.ratio));
    const struct {
        double height;
        const char *reply;
    } mistakes[] = {
        {textbook_height(plain), "That is the textbook's f*f/(2*g), which has no frames."},
        {plain_height_after(plain, whole),
         whole == round(worked.ratio)
             ? "That stops a frame early, as floor or round would. The remainder still climbs."
             : "That stops a frame early, as floor would. The remainder still climbs."},
        {plain.force * t, "That is f*t, as if gravity took nothing."},
        {plain.force * t - plain.gravity * t * t / 2,
         "That takes the triangle for t*t/2 g's. Count what frame 1 loses."},
        {plain.force * t - 2 * plain.gravity * worked.units,
         "That takes off two triangles. Halve what gravity takes."}};
    if (is_near(guess, worked.height))
        return phrase("Right: h = %s.", format_short(worked.height).text);
    for (int i = 0; i < COUNT_OF(mistakes); i++)
        if (is_near(guess, mistakes[i].height))
            return phrase("%s", mistakes[i].reply);
    for (plain.order = 0; plain.order < ORDER_COUNT; plain.order++)
        if (is_near(guess, plain_height(plain)))
            return phrase("That is the height in the %s order.",
                          setting_at(SET_ORDER)->choices((int)plain.order));
    return phrase("Too %s. Add up what each frame climbs.", guess < worked.height ? "low" : "high");
}
