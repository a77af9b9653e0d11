#include "draw/svg.h"

#include "base/escape.h"

void svg_begin(Text *out, double width, double height, const char *title) {
    text_printf(out,
                "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" "
                "viewBox=\"0 0 %.0f %.0f\" "
                "font-family=\"sans-serif\" font-size=\"12\" fill=\"" SVG_INK "\">\n<title>",
                width, height, width, height);
    escape_for_xml(out, title);
    text_add(out, "</title>\n");
    svg_box(out, 0, 0, width, height, "#fff");
    text_add(out, "<text x=\"16\" y=\"24\" font-size=\"16\" font-weight=\"bold\">");
    escape_for_xml(out, title);
    text_add(out, "</text>\n");
}

void svg_end(Text *out) {
    text_add(out, "</svg>\n");
}

void svg_box(Text *out, double x, double y, double width, double height, const char *fill) {
    text_printf(out, "<rect x=\"%.2f\" y=\"%.2f\" width=\"%.2f\" height=\"%.2f\" fill=\"%s\"/>\n",
                x, y, width, height, fill);
}

void svg_dot(Text *out, double x, double y, const char *fill) {
    text_printf(out, "<circle cx=\"%.2f\" cy=\"%.2f\" r=\"3.5\" fill=\"%s\"/>\n", x, y, fill);
}

void svg_line(Text *out, const Point *points, int count, const char *stroke, bool is_dashed) {
    text_printf(out, "<polyline fill=\"none\" stroke=\"%s\" stroke-width=\"1.5\"%s points=\"",
                stroke, is_dashed ? " stroke-dasharray=\"4 3\"" : "");
    for (int i = 0; i < count; i++)
        text_printf(out, "%.2f,%.2f ", points[i].x, points[i].y);
    text_add(out, "\"/>\n");
}

void svg_text(Text *out, double x, double y, const char *anchor, const char *text) {
    text_printf(out, "<text x=\"%.2f\" y=\"%.2f\" text-anchor=\"%s\">", x, y, anchor);
    escape_for_xml(out, text);
    text_add(out, "</text>\n");
}
