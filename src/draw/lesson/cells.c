#include "draw/lesson/cells.h"

#include "physics/exact.h"
#include "settings/format.h"

// The narrowest cells stand two columns apart, so that they can be counted. From WIDE_PITCH on,
// part of a cell is drawn to its size.
enum { NARROW_PITCH = 2, WIDE_PITCH = 4, LABEL_WIDTH = 7 };

typedef struct {
    int rows;     // how many frames are shown
    int height;   // of each, in rows of the pane
    double pitch; // columns for each g
    bool has_cells;
    int width; // of the widest row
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
    return row.lost + row.copied + row.left;
}

// Every picture of one force and gravity has cells of one size: those of the tallest stack.
static Scale scale_of(const Page *page, Row (*row_of)(const Page *page, int frame), int width,
                      int rows) {
    const int t = page->worked.t;
    const double longest = fmax(row_length(row_of(page, t)), row_length(stack_row(page, 1)));
    const int cells = max_int(1, (int)exact_ceil(longest, 4 * longest));
    const int height = max_int(1, rows / page_in_order(page, ORDER_MOVE_FIRST).worked.t);
    int pitch = min_int(width / cells, 3 * height + 1) / 2 * 2;
    if (t <= rows && pitch >= NARROW_PITCH)
        return (Scale){t, height, pitch, true, cells * pitch};
    return (Scale){min_int(t, rows), height, width / fmax(longest, 1), false, width};
}

static int frame_of_row(const WorkedJump *worked, Scale scale, int row) {
    return scale.rows < 2 ? worked->t : 1 + (int)lround((worked->t - 1.0) * row / (scale.rows - 1));
}

static int put_marks(Pane pane, int from, int to, char glyph, Role role) {
    for (int mark = from; mark < to; mark++)
        pane_put(pane, mark * NARROW_PITCH, 0, glyph, role);
    return max_int(from, to);
}

static void draw_narrow_cells(Pane line, Row row) {
    const double end = row_length(row);
    int at = put_marks(line, 0, (int)row.lost, 'g', ROLE_LOSS);
    at = put_marks(line, at, (int)ceil(row.lost), '/', ROLE_LOSS);
    at = put_marks(line, at, (int)(end - row.left), 'o', ROLE_GAIN);
    at = put_marks(line, at, (int)exact_floor(end, 4 * end), '=', ROLE_ARC);
    put_marks(line, at, (int)exact_ceil(end, 4 * end), '.', ROLE_MARK);
}

// A climb of less than a column still gets one.
static void draw_to_size(Pane line, Row row, Scale scale) {
    const double length = row_length(row), whole = exact_floor(length, 4 * length);
    const bool has_part = scale.has_cells && exact_ceil(length, 4 * length) > whole;
    const int least = has_part ? (int)(whole * scale.pitch) + 1 : 1;
    const int end = length > 0 ? max_int(least, (int)lround(length * scale.pitch)) : 0;
    const int lost_end = min_int((int)lround(row.lost * scale.pitch), end - (row.left > 0));
    for (int x = 0; x < end; x++) {
        const bool is_part =
            scale.has_cells ? x >= whole * scale.pitch : row.left * scale.pitch < 1;
        if (scale.has_cells && (x + 1) % (int)scale.pitch == 0)
            continue;
        if (x + 1 == lost_end && scale.has_cells && row.lost == floor(row.lost) + 0.5 &&
            row.left + row.copied > 0)
            pane_put(line, x, 0, '/', ROLE_LOSS);
        else if (x < lost_end)
            pane_put(line, x, 0, 'g', ROLE_LOSS);
        else if (row.copied > 0)
            pane_put(line, x, 0, 'o', ROLE_GAIN);
        else
            pane_put(line, x, 0, is_part ? '.' : '=', is_part ? ROLE_MARK : ROLE_ARC);
    }
}

// Cells of three rows or more have a blank one between them.
static int filled_rows(Scale scale) {
    return scale.height - (scale.height >= 3);
}

static void draw_row(Pane marks, int index, Row row, Scale scale) {
    for (int y = 0; y < filled_rows(scale); y++) {
        const Pane line = pane_part(marks, 0, index * scale.height + y, marks.width, 1);
        if (scale.has_cells && scale.pitch < WIDE_PITCH)
            draw_narrow_cells(line, row);
        else
            draw_to_size(line, row, scale);
    }
}

// What the game climbs left of the line is "+", and what it loses right of it is "x".
static void draw_smooth_line(Pane marks, int index, int frame, Scale scale) {
    const int filled = filled_rows(scale), start = (int)((frame - 1) * scale.pitch);
    const int width = max_int(1, (int)scale.pitch - 1);
    for (int y = 0; y < filled; y++) {
        const Pane line = pane_part(marks, start, index * scale.height + y, width, 1);
        int crossing = (int)((y + 0.5) / filled * width);
        // In the last row the line ends with the speed.
        while (y == 0 && crossing > 0 && pane_glyph(line, crossing, 0) == ' ')
            crossing--;
        for (int x = 0; x < line.width && pane_glyph(line, x, 0) != ' '; x++) {
            const bool is_lost = pane_glyph(line, x, 0) == 'g';
            if (x == crossing)
                pane_put(line, x, 0, '\\', ROLE_HEADING);
            else if (x < crossing && !is_lost)
                pane_put(line, x, 0, '+', ROLE_GAIN);
            else if (x > crossing && is_lost)
                pane_put(line, x, 0, 'x', ROLE_WARNING);
        }
    }
}

static bool has_glyph(Pane pane, char glyph) {
    for (int y = 0; y < pane.height; y++)
        for (int x = 0; x < pane.width; x++)
            if (pane_glyph(pane, x, y) == glyph)
                return true;
    return false;
}

void cells_draw_key(Pane row, Pane marks, const char *scale) {
    static const struct {
        char glyph;
        const char *meaning;
    } KEYS[] = {{'g', "lost"},      {'/', "half lost"},   {'o', "the copy"},     {'=', "climbed"},
                {'.', "remainder"}, {'+', "extra climb"}, {'x', "missing climb"}};
    Text key = {0};
    for (int i = 0; i < COUNT_OF(KEYS); i++)
        if (has_glyph(marks, KEYS[i].glyph))
            text_printf(&key, "%s[%c] %s", key.length > 0 ? "  " : "", KEYS[i].glyph,
                        KEYS[i].meaning);
    if (*scale && text_width(scale) + 2 + (int)key.length <= row.width)
        text_replace(&key, 0, 0, phrase("%s  ", scale).text);
    pane_text_fitted(row, 0, 0, ROLE_TEXT, text_string(&key));
    text_free(&key);
}

static void draw_numbers(Pane line, int at, int width, const Row *row, int count, Role role) {
    for (int i = 0; i < count; i++) {
        if (isnan(row->numbers[i]))
            continue;
        const Phrase number = format_short(row->numbers[i]);
        pane_text_right(
            line, at + (i + 1) * width, 0, role,
            (text_width(number.text) < width ? number : phrase("%.2g", row->numbers[i])).text);
    }
}

int cells_draw(Pane pane, const Page *page, Cells cells) {
    const int numbers = cells.headings[1] ? 2 : 1;
    const int number_width =
        pane.width < 50 && page->worked.height < 1e4 && !cells.has_smooth_line ? 7 : 9;
    const int room = max_int(NARROW_PITCH, pane.width - LABEL_WIDTH - numbers * number_width);
    const Scale scale = scale_of(page, cells.row_of, room, pane.height - 2);
    const Pane marks = pane_part(pane, LABEL_WIDTH, 1, scale.width, scale.rows * scale.height);
    const int numbers_at = LABEL_WIDTH + scale.width;
    pane_text_right(pane, LABEL_WIDTH - 1, 0, ROLE_HEADING, "frame");
    for (int i = 0; i < numbers; i++)
        pane_text_right(pane, numbers_at + (i + 1) * number_width, 0, ROLE_HEADING,
                        cells.headings[i]);
    for (int index = 0; index < scale.rows; index++) {
        const int frame = frame_of_row(&page->worked, scale, index);
        if (cells.last_frame && frame > cells.last_frame)
            break;
        const Row row = cells.row_of(page, frame);
        const bool is_marked = frame == cells.marked_frame;
        const Pane line = pane_part(
            pane, 0, 1 + index * scale.height + (filled_rows(scale) - 1) / 2, pane.width, 1);
        const Role role = is_marked ? ROLE_MARK : ROLE_TEXT;
        pane_text_right(line, LABEL_WIDTH - 1, 0, role,
                        phrase("%s%d", is_marked && frame < 1000 ? "> " : "", frame).text);
        draw_row(marks, index, row, scale);
        if (cells.has_smooth_line)
            draw_smooth_line(marks, index, frame, scale);
        draw_numbers(line, numbers_at, number_width, &row, numbers, role);
    }
    const Phrase size =
        scale.has_cells ? phrase("A cell is g = %s.", format_short(page->worked.plain.gravity).text)
                        : phrase("Drawn to scale.");
    const Pane key =
        cells.key.canvas ? cells.key : pane_part(pane, 1, marks.height + 1, pane.width - 1, 1);
    cells_draw_key(key, marks, size.text);
    return marks.height + 2;
}

int cells_draw_bare(Pane pane, const Page *page, Row (*row_of)(const Page *page, int frame)) {
    const Scale scale = scale_of(page, row_of, pane.width, pane.height);
    for (int index = 0; index < scale.rows; index++)
        draw_row(pane, index, row_of(page, frame_of_row(&page->worked, scale, index)), scale);
    return scale.rows * scale.height;
}
