// The history command: the writes to a project, newest first.
#include "base/escape.h"
#include "cli/command.h"
#include "session/write/undo.h"

#include <stdio.h>

bool run_history(Invocation *invocation, Error *error) {
    const char *named = invocation->arguments->request.file;
    Records records;
    Text out = {0};
    if (!records_find(named ? named : ".", &records, error))
        return false;
    for (int i = 0; i < records.count; i++)
        record_describe(&records.items[i], &out);
    if (records.count == 0) {
        text_add(&out, "No write is recorded for ");
        escape_for_terminal(&out, named ? named : "this folder");
        text_add(&out, ".\n");
    }
    fputs(out.bytes, stdout);
    text_free(&out);
    records_free(&records);
    return true;
}
