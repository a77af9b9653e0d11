// The trace command: one row for each frame.
#include "cli/report.h"
#include "physics/flight.h"

bool run_trace(Invocation *invocation, Error *error) {
    static const Column COLUMNS[] = {
        {"frame", 7}, {"time", 11}, {"height", 13}, {"speed", 13}, {"moved", 13}};
    Study study;
    if (!invocation_study(invocation, &study, error))
        return false;
    Rows rows = rows_begin(invocation->format, COLUMNS, COUNT_OF(COLUMNS));
    Flight flight = flight_start(&study.jump);
    do {
        rows_number(&rows, flight.frame);
        rows_number(&rows, study_seconds(&study, flight.frame));
        rows_number(&rows, flight_height(&flight));
        rows_number(&rows, flight_speed(&flight));
        rows_number(&rows, flight_climb(&flight));
    } while (output_is_open() && flight_step(&flight));
    rows_end(&rows);
    return true;
}
