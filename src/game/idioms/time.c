// Clocks, and the calls that set a game's frame rate.
#include "game/idioms/idiom.h"

// A number outside this range is not believed to be frames a second.
enum { MIN_FRAME_RATE = 5, MAX_FRAME_RATE = 1000 };

Datum clock_now(Walker *walker, double scale) {
    // The clock starts late, so that any cooldown measured from time 0 has ended.
    enum { FRAMES_BEFORE = 1024 };
    double frames = FRAMES_BEFORE + walker->drawn_frames;
    return number_of_term(walker, term_scaled(&walker->terms, walker->step, frames * scale));
}

static void record_rate(Walker *walker, Datum rate) {
    if (rate.kind == DATUM_NUMBER && rate.number >= MIN_FRAME_RATE && rate.number <= MAX_FRAME_RATE)
        walker->found_rate = rate.id;
}

static Datum frame_time(Walker *walker, double scale) {
    return number_of_term(walker, term_scaled(&walker->terms, walker->delta, scale));
}

static Datum follow_tick(Walker *walker, const Call *call) {
    if (call->receiver.kind != DATUM_UNKNOWN || !walker_has_syntax(walker, SYNTAX_INDENTS))
        return idiom_no_match();
    if (walker->frame >= 0)
        record_rate(walker, call_argument(call, 0));
    return frame_time(walker, 1000);
}

static Datum follow_set_rate(Walker *walker, const Call *call) {
    record_rate(walker, call_argument(call, 0));
    return datum_nil();
}

static Datum follow_interval(Walker *walker, const Call *call) {
    Datum callback = call_argument(call, 0);
    if (datum_is(&walker->heap, callback, OBJECT_FUNCTION) &&
        (object_at(&walker->heap, callback.id)->node->marks & MARK_TO_MOTION))
        record_rate(walker, operate(walker, OP_DIVIDE, number_constant(walker, 1000),
                                    call_argument(call, 1)));
    return datum_nil();
}

static Datum follow_frame_seconds(Walker *walker, const Call *call) {
    return frame_time(walker, symbol_is(call->name, "asmilliseconds") ? 1000 : 1);
}

static Datum follow_milliseconds(Walker *walker, const Call *call) {
    (void)call;
    return clock_now(walker, 1000);
}

// get_time gives the last frame's milliseconds in pygame, the clock's seconds in LOVE and raylib,
// and a date's milliseconds in JavaScript.
static Datum follow_time(Walker *walker, const Call *call) {
    if (symbol_is(call->name, "gettime") && walker_has_syntax(walker, SYNTAX_INDENTS))
        return frame_time(walker, 1000);
    return clock_now(walker, walker_has_syntax(walker, SYNTAX_JAVASCRIPT) ? 1000 : 1);
}

static Datum follow_frequency(Walker *walker, const Call *call) {
    (void)call;
    return number_constant(walker, 1000);
}

const Idiom TIME_IDIOMS[] = {
    {"tick tickbusyloop", follow_tick},
    {"settargetfps setframeratelimit framerate", follow_set_rate},
    {"setinterval settimeout", follow_interval},
    {"getframetime getdelta getdeltatime asseconds asmilliseconds deltaseconds deltasecs assecsf32 "
     "assecsf64 getphysicsprocessdeltatime getprocessdeltatime",
     follow_frame_seconds},
    {"now millis getticks sdlgetticks sdlgetticks64 sdlgetperformancecounter getticksmsec",
     follow_milliseconds},
    {"gettime time t glfwgettime perfcounter", follow_time},
    {"sdlgetperformancefrequency", follow_frequency},
    {NULL, NULL},
};
