#include "log/tail.h"

#include "log/line.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/select.h>
#include <sys/stat.h>
#include <unistd.h>

enum { WINDOW_BYTES = TAIL_KIBIBYTES << 10, CHUNK_BYTES = WINDOW_BYTES / 6 };

// Finds the column headings: the last line without numbers before two rows of the same shape. The
// span includes its newline.
static Span find_headings(const Text *text) {
    enum { MAX_LENGTH = 1000 };
    LogLine line = {0};
    Span headings = {0, 0};
    uint32_t shape = 0;
    for (size_t at = 0, end; at < text->length; at = end + 1) {
        end = at + strcspn(text->bytes + at, "\n");
        log_line_read(&line, text->bytes, (Span){at, end}, false);
        if (line.numbers.count > 0 && line.shape == shape)
            break;
        if (line.numbers.count == 0 && line.word_hash != 0 && end - at < MAX_LENGTH &&
            end < text->length)
            headings = (Span){at, end + 1};
        shape = line.shape;
    }
    log_line_free(&line);
    return headings;
}

static void trim(Tail *tail) {
    Text *window = &tail->window;
    if (window->length <= WINDOW_BYTES)
        return;
    if (!tail->is_trimmed) {
        const Span headings = find_headings(window);
        text_replace(window, 0, headings.start, "");
        tail->headings = headings.end - headings.start;
        tail->is_trimmed = true;
    }
    if (window->length <= WINDOW_BYTES)
        return;
    size_t kept_from = window->length - WINDOW_BYTES + tail->headings;
    kept_from += strcspn(window->bytes + kept_from, "\n");
    text_replace(window, tail->headings, kept_from + (kept_from < window->length) - tail->headings,
                 "");
}

// The first jump may have lost its start with the lines that were dropped.
static void drop_first_flight(LoggedJumps *jumps) {
    int dropped = 1;
    while (dropped < jumps->count && jumps->items[dropped].air_number > 0)
        dropped++;
    jumps->count -= dropped;
    memmove(jumps->items, jumps->items + dropped, (size_t)jumps->count * sizeof *jumps->items);
}

// Parses the window. A last line that is still being written is left for later.
static void parse(Tail *tail) {
    Text whole_lines = {0};
    Log log;
    Error error;
    size_t length = tail->window.length;
    while (length > 0 && tail->window.bytes[length - 1] != '\n' && tail->descriptor >= 0)
        length--;
    text_printf(&whole_lines, "%.*s", (int)length, text_string(&tail->window));
    bool ok = log_parse(&whole_lines, tail->column, &log, &error);
    // Whether speeds are per frame or per second cannot be shown on the screen.
    if (ok && log.is_summed) {
        log_free(&log);
        ok = FAIL_AS(ERROR_NO_JUMP, &error, STATUS_NO_ANSWER,
                     "it holds moves or speeds; print the position");
    }
    text_free(&whole_lines);
    tail->unparsed = 0;
    tail->error =
        ok || error.code == ERROR_NO_JUMP || length == 0 ? (Error){.status = STATUS_OK} : error;
    if (!ok)
        return;
    // Keep the first jump only if rows at rest come before it, which shows that it is whole.
    if (tail->is_trimmed && (log.jumps.items[0].start < 2 || log.heights[0] != log.heights[1]))
        drop_first_flight(&log.jumps);
    log_free(log.jumps.count > 0 ? &tail->log : &log);
    if (log.jumps.count > 0) {
        tail->log = log;
        tail->is_live = true;
    }
}

static bool has_input(int descriptor) {
    fd_set set;
    FD_ZERO(&set);
    FD_SET(descriptor, &set);
    return select(descriptor + 1, &set, NULL, NULL, &(struct timeval){0}) > 0;
}

static bool read_chunk(Tail *tail) {
    char chunk[CHUNK_BYTES + 1];
    if (tail->descriptor < 0 || !has_input(tail->descriptor))
        return false;
    const ssize_t count = read(tail->descriptor, chunk, CHUNK_BYTES);
    if (count <= 0 && (tail->is_file || (count < 0 && (errno == EAGAIN || errno == EINTR))))
        return false;
    if (count <= 0) {
        close(tail->descriptor);
        tail->descriptor = -1;
        return true;
    }
    // A NUL would end the text. Dropping them also reads the ASCII in a UTF-16 log.
    size_t length = 0;
    for (ssize_t i = 0; i < count; i++)
        if (chunk[i] != '\0')
            chunk[length++] = chunk[i];
    chunk[length] = '\0';
    text_add(&tail->window, chunk);
    tail->offset += count;
    tail->unparsed += length;
    trim(tail);
    return true;
}

// Starts again from the top if the file was truncated or replaced, as when the game is restarted.
static void notice_restart(Tail *tail) {
    struct stat named, opened;
    if (fstat(tail->descriptor, &opened) != 0)
        return;
    const bool is_replaced = strcmp(tail->path, "-") != 0 && stat(tail->path, &named) == 0 &&
                             S_ISREG(named.st_mode) && named.st_ino != opened.st_ino;
    const int replacement = is_replaced ? open(tail->path, O_RDONLY | O_CLOEXEC) : -1;
    if (replacement < 0 && opened.st_size >= tail->offset)
        return;
    if (replacement >= 0) {
        close(tail->descriptor);
        tail->descriptor = replacement;
    }
    tail->offset = lseek(tail->descriptor, 0, SEEK_SET);
    text_truncate(&tail->window, 0);
    tail->headings = 0;
    tail->is_trimmed = false;
}

bool tail_read(Tail *tail) {
    // Limits one call, so that a fast writer cannot delay the handling of keys.
    enum { MAX_CHUNKS = 16 };
    int chunks = 0;
    if (tail->is_file)
        notice_restart(tail);
    for (; chunks < MAX_CHUNKS && read_chunk(tail); chunks++)
        if (tail->unparsed > WINDOW_BYTES / 2)
            parse(tail);
    if (chunks > 0)
        parse(tail);
    return chunks > 0;
}

// What a file already holds is read whole, since its jump may be anywhere.
static bool read_existing(Tail *tail, Error *error) {
    Error first;
    if (!log_read(tail->path, tail->column, &tail->log, &first) && first.code != ERROR_NO_JUMP) {
        *error = first;
        return false;
    }
    if (tail->log.is_summed)
        log_free(&tail->log);
    lseek(tail->descriptor, 0, SEEK_SET);
    while (read_chunk(tail))
        continue;
    tail->unparsed = 0;
    return true;
}

bool tail_open(const char *path, const char *column, Tail *tail, Error *error) {
    const bool is_stdin = strcmp(path, "-") == 0;
    struct stat status;
    *tail = (Tail){.path = path, .column = column, .fifo_writer = -1};
    tail->descriptor = is_stdin ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                : open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    bool ok = (tail->descriptor >= 0 && fstat(tail->descriptor, &status) == 0) ||
              FAIL(error, STATUS_BAD_INPUT, "%s: %s", path, strerror(errno));
    if (ok && (S_ISDIR(status.st_mode) || isatty(tail->descriptor)))
        ok = FAIL(error, STATUS_BAD_INPUT, "%s is %s; give a log, as in: ./game | jumptune --log -",
                  is_stdin ? "standard input" : path,
                  S_ISDIR(status.st_mode) ? "a folder" : "a terminal");
    tail->is_file = ok && S_ISREG(status.st_mode);
    if (ok && !is_stdin && S_ISFIFO(status.st_mode))
        tail->fifo_writer = open(path, O_WRONLY | O_NONBLOCK | O_CLOEXEC);
    ok = ok && (!tail->is_file || status.st_size == 0 || read_existing(tail, error));
    if (!ok)
        tail_close(tail);
    return ok;
}

void tail_close(Tail *tail) {
    if (tail->descriptor >= 0)
        close(tail->descriptor);
    if (tail->fifo_writer >= 0)
        close(tail->fifo_writer);
    text_free(&tail->window);
    log_free(&tail->log);
    tail->descriptor = tail->fifo_writer = -1;
}
