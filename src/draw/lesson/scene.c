#include "draw/lesson/scene.h"

#include "settings/format.h"

#include <math.h>

enum { MOST_HERO_ROWS = 6 };

// By his height in rows.
static const char *const HEROES[MOST_HERO_ROWS][MOST_HERO_ROWS] = {
    {"@"},
    {"\\o/", "/ \\"},
    {" o ", "/|\\", "/ \\"},
    {" o ", "/|\\", " | ", "/ \\"},
    {"  (o)  ", " /|#|\\ ", "/ |#| \\", "  / \\  ", " /   \\ "},
    {"  (o)  ", " /|#|\\ ", "/ |#| \\", "  |#|  ", "  / \\  ", " /   \\ "}};

int hero_rows(int rows) {
    return clamp_int(rows, 1, MOST_HERO_ROWS);
}

int hero_draw(Pane pane, int x, int feet, int rows, Role role) {
    const char *const *figure = HEROES[rows - 1];
    for (int y = 0; y < rows; y++)
        for (int i = 0; figure[y][i]; i++)
            if (figure[y][i] != ' ')
                pane_put(pane, x + i, feet - rows + 1 + y, figure[y][i], role);
    return x + text_width(figure[0]);
}

typedef struct {
    const WorkedJump *worked;
    int floor, ledge; // rows
    double rows_per_unit;
} Scale;

static Scale scale_of(Pane pane, const WorkedJump *worked, int hero) {
    const double top = fmax(worked->height, worked->textbook);
    Scale scale = {worked, .floor = pane.height - 1, .ledge = pane.height - 1};
    if (top == 0)
        return scale;
    scale.rows_per_unit = (pane.height - hero) / top;
    scale.ledge -= (int)(worked->ledge * scale.rows_per_unit);
    scale.ledge = clamp_int(scale.ledge, hero - 1, scale.floor - 1);
    return scale;
}

static int row_of(const Scale *scale, double height) {
    const double ledge = scale->worked->ledge;
    if (height == 0)
        return scale->floor;
    if (height < ledge)
        return scale->floor - (int)(height / ledge * (scale->floor - scale->ledge));
    return scale->ledge - (int)((height - ledge) * scale->rows_per_unit);
}

static void draw_ledge(Pane pane, const Scale *scale) {
    const Phrase label = phrase("ledge %s", format_short(scale->worked->ledge).text);
    if (scale->worked->ledge == 0)
        return;
    pane_repeat(pane, 0, scale->ledge, '_', pane.width, ROLE_TEXT);
    for (int y = scale->ledge + 1; y <= scale->floor; y++)
        pane_repeat(pane, 0, y, '#', pane.width, ROLE_TEXT);
    pane_text_fitted(pane, 0, scale->ledge, ROLE_HEADING, label.text);
}

void scene_draw(Pane pane, const WorkedJump *worked, Scene scene) {
    const int hero = hero_rows(pane.height / 6);
    const Scale scale = scale_of(pane, worked, hero);
    const int ledge_width =
        max_int(text_width(format_short(worked->ledge).text) + 7, pane.width / 3);
    pane_repeat(pane, 0, scale.floor, '_', pane.width, ROLE_TEXT);
    draw_ledge(pane_take_right(&pane, min_int(ledge_width, pane.width - 4)), &scale);
    if (scene.shows_textbook && worked->textbook > 0) {
        const int row = row_of(&scale, worked->textbook);
        for (int x = 0; x < pane.width - 1; x += 2)
            pane_put(pane, x, row, '.', ROLE_LOSS);
        pane_text_fitted(pane, 0, row, ROLE_LOSS,
                         phrase("textbook %s ", format_short(worked->textbook).text).text);
    }
    const Phrase label = phrase("hero %s ", format_short(scene.hero).text);
    const int feet = row_of(&scale, scene.hero), x = max_int(0, pane.width - 2 * hero);
    const int end = hero_draw(pane, x, feet, hero, ROLE_ARC);
    if (scene.hero > scene.before && feet < scale.floor) {
        const int middle = (x + end - 1) / 2;
        const Phrase climb = phrase("up %s", format_short(scene.hero - scene.before).text);
        for (int y = feet + 1; y <= max_int(feet + 1, row_of(&scale, scene.before)); y++)
            pane_put(pane, middle, y, '^', ROLE_GAIN);
        if (text_width(climb.text) < middle)
            pane_text_right(pane, middle - 1, feet + 1, ROLE_GAIN, climb.text);
    }
    if (text_width(label.text) <= x)
        pane_text_right(pane, x, feet, ROLE_ARC, scene.hero > 0 ? label.text : " hero ");
}
