#include "draw/lesson/cells.h"

#include "physics/exact.h"
#include "settings/format.h"

// Cells stand two columns apart, so that they look square and can be counted.
enum { PITCH = 2, LABEL_WIDTH = 7 };

typedef struct {
    int rows;
    double per_mark; // in g's; 0 when drawn cell for cell
    int width;       // of the widest row
} Scale;

double lost_by(const WorkedJump *worked, int frame) {
    return frame - 1 + order_weight(worked->plain.order);
}

Row stack_row(const Page *page, int frame) {
    const WorkedJump *worked = &page->worked;
    return (Row){.lost = lost_by(worked, frame),
                 .left = worked->ratio - (frame - 1),
                 .numbers = {lost_by(worked, frame) * worked->plain.gravity,
                             plain_climb(worked->plain, frame)}};
}

static double row_length(Row row) {
    return row.lost + row.gap + row.copied + row.left;
}

static Scale scale_of(const Page *page, Row (*row_of)(const Page *page, int frame), int width,
                      int rows) {
    const double longest =
        fmax(row_length(row_of(page, 1)), row_length(row_of(page, page->worked.t)));
    const int cells = (int)exact_ceil(longest, 4 * longest);
    if (page->worked.t <= rows && cells * PITCH <= width)
        return (Scale){page->worked.t, 0, cells * PITCH};
    return (Scale){min_int(page->worked.t, rows), fmax(longest, 1) / width, width};
}

static int frame_of_row(const WorkedJump *worked, Scale scale, int row) {
    return scale.rows < 2 ? worked->t : 1 + (int)lround((worked->t - 1.0) * row / (scale.rows - 1));
}

static int put_marks(Pane pane, int pitch, int from, int to, char glyph, Role role) {
    for (int mark = from; mark < to; mark++)
        pane_put(pane, mark * pitch, 0, glyph, role);
    return max_int(from, to);
}

static void draw_cells(Pane pane, Row row) {
    const double end = row_length(row);
    int at = put_marks(pane, PITCH, 0, (int)row.lost, 'g', ROLE_LOSS);
    at = put_marks(pane, PITCH, at, (int)ceil(row.lost), '/', ROLE_LOSS);
    at = max_int(at, (int)(row.lost + row.gap));
    at = put_marks(pane, PITCH, at, (int)(end - row.left), 'o', ROLE_GAIN);
    if (row.gap > 0)
        at = put_marks(pane, PITCH, at, (int)ceil(end), '/', ROLE_GAIN);
    at = put_marks(pane, PITCH, at, (int)exact_floor(end, 4 * end), '=', ROLE_ARC);
    put_marks(pane, PITCH, at, (int)exact_ceil(end, 4 * end), '.', ROLE_MARK);
}

static void draw_marks(Pane pane, Row row, Scale scale) {
    if (scale.per_mark == 0) {
        draw_cells(pane, row);
        return;
    }
    const int end = (int)lround(row_length(row) / scale.per_mark);
    const bool has_remainder = row.left > 0 && row.left < scale.per_mark;
    int at =
        put_marks(pane, 1, 0, min_int((int)lround(row.lost / scale.per_mark), end - has_remainder),
                  'x', ROLE_LOSS);
    at = max_int(at, row.gap > 0 ? (int)lround((row.lost + row.gap) / scale.per_mark) : 0);
    at = put_marks(pane, 1, at, row.copied > 0 ? end : 0, 'o', ROLE_GAIN);
    if (row.left > 0)
        put_marks(pane, 1, at, has_remainder ? at + 1 : end, has_remainder ? '.' : '=',
                  has_remainder ? ROLE_MARK : ROLE_ARC);
}

static bool has_glyph(Pane pane, char glyph) {
    for (int y = 0; y < pane.height; y++)
        for (int x = 0; x < pane.width; x++)
            if (pane_glyph(pane, x, y) == glyph)
                return true;
    return false;
}

static void draw_key(Pane pane, Pane marks, const WorkedJump *worked, Scale scale) {
    static const struct {
        char glyph;
        const char *meaning;
    } KEYS[] = {{'g', "lost"},     {'x', "lost"},  {'/', "half lost"},
                {'o', "the copy"}, {'=', "climb"}, {'.', "less"}};
    Text key = {0};
    if (scale.per_mark == 0)
        text_printf(&key, "A cell is g = %s:", format_short(worked->plain.gravity).text);
    else
        text_printf(&key, "Scaled; a mark is %s g's:", format_digits(scale.per_mark, 3).text);
    for (int i = 0; i < COUNT_OF(KEYS); i++)
        if (has_glyph(marks, KEYS[i].glyph))
            text_printf(&key, "  %c %s", KEYS[i].glyph, KEYS[i].meaning);
    if (has_glyph(marks, '.') && (int)key.length + 10 <= pane.width)
        text_add(&key, " than that");
    key.bytes[key.length - 1] =
        (char)(key.bytes[key.length - 1] == ':' ? '.' : key.bytes[key.length - 1]);
    pane_text_fitted(pane, 0, 0, ROLE_TEXT, key.bytes);
    text_free(&key);
}

int cells_draw(Pane pane, const Page *page, Cells cells) {
    enum { NUMBER_WIDTH = 10, MAX_WIDTH = 60 };
    const int numbers = cells.headings[1] ? 2 : 1;
    const int room =
        clamp_int(pane.width - LABEL_WIDTH - 1 - numbers * NUMBER_WIDTH, PITCH, MAX_WIDTH);
    const Scale scale = scale_of(page, cells.row_of, room, pane.height - 2);
    const Pane marks = pane_part(pane, LABEL_WIDTH + 1, 1, scale.width, scale.rows);
    const int numbers_at = LABEL_WIDTH + 1 + scale.width;
    pane_text_right(pane, LABEL_WIDTH - 1, 0, ROLE_HEADING, "frame");
    for (int i = 0; i < numbers; i++)
        pane_text_right(pane, numbers_at + (i + 1) * NUMBER_WIDTH, 0, ROLE_HEADING,
                        cells.headings[i]);
    for (int y = 0; y < scale.rows; y++) {
        const int frame = frame_of_row(&page->worked, scale, y);
        const Row row = cells.row_of(page, frame);
        const Role role = frame == cells.marked_frame ? ROLE_MARK : ROLE_TEXT;
        pane_text_right(
            pane, LABEL_WIDTH - 1, y + 1, role,
            phrase("%s%d", frame == cells.marked_frame && frame < 1000 ? "> " : "", frame).text);
        draw_marks(pane_part(marks, 0, y, marks.width, 1), row, scale);
        for (int i = 0; i < numbers; i++)
            if (!isnan(row.numbers[i]))
                pane_text_right(pane, numbers_at + (i + 1) * NUMBER_WIDTH, y + 1, role,
                                (text_width(format_short(row.numbers[i]).text) < NUMBER_WIDTH
                                     ? format_short(row.numbers[i])
                                     : phrase("%.3g", row.numbers[i]))
                                    .text);
    }
    draw_key(pane_part(pane, 1, scale.rows + 1, pane.width - 1, 1), marks, &page->worked, scale);
    return scale.rows + 2;
}

int cells_draw_bare(Pane pane, const Page *page, Row (*row_of)(const Page *page, int frame)) {
    const Scale scale = scale_of(page, row_of, pane.width, pane.height);
    for (int y = 0; y < scale.rows; y++)
        draw_marks(pane_part(pane, 0, y, pane.width, 1),
                   row_of(page, frame_of_row(&page->worked, scale, y)), scale);
    return scale.rows;
}
