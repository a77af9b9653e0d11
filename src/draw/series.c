#include "draw/series.h"

#include "physics/flight.h"

#include <stdlib.h>

enum { MAX_POINTS = 2000 };

Series series_of_flight(const Jump *jump, const Outcome *outcome, double x_per_frame) {
    const int stride = 1 + outcome->last_frame / MAX_POINTS;
    Series series = {.has_every_frame = stride == 1};
    Flight flight = flight_start(jump);
    int next = 0;
    do {
        if (flight.frame < next && flight.frame != outcome->apex_frame && !flight.landed)
            continue;
        next = flight.frame + stride;
        LIST_ADD(series.points, (Point){flight.frame * x_per_frame,
                                        fmax(flight.floor, sum_value(&flight.hero.height))});
    } while (flight_step(&flight));
    return series;
}

Series series_of_parabola(Plain plain, double x_per_frame) {
    enum { SEGMENTS = 200 };
    Series series = {0};
    for (int i = 0; i <= SEGMENTS; i++) {
        double frame = textbook_air_frames(plain) * i / SEGMENTS;
        LIST_ADD(series.points, (Point){frame * x_per_frame, textbook_height_at(plain, frame)});
    }
    return series;
}

void series_free(Series *series) {
    free(series->points.items);
    *series = (Series){0};
}

Point series_at(const Series *series, double x) {
    const Point *points = series->points.items;
    for (int i = 1; i < series->points.count; i++) {
        const Point from = points[i - 1], to = points[i];
        if (to.x >= x && to.x > from.x)
            return (Point){x, from.y + (to.y - from.y) * fmax(0, x - from.x) / (to.x - from.x)};
    }
    return series->points.count > 0 ? points[series->points.count - 1] : (Point){0, 0};
}

Point series_top(const Series *series) {
    Point top = {0, -INFINITY};
    for (int i = 0; i < series->points.count; i++)
        top = series->points.items[i].y > top.y ? series->points.items[i] : top;
    return top;
}

bool series_cut_at_height(Series *series, double height) {
    for (int i = 1; i < series->points.count; i++) {
        Point *point = &series->points.items[i];
        const Point before = point[-1];
        if (point->y <= height)
            continue;
        const double share = (height - before.y) / (point->y - before.y);
        *point = (Point){before.x + share * (point->x - before.x), height};
        series->points.count = i + 1;
        return true;
    }
    return false;
}
