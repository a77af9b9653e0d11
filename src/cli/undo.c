// The undo command: takes back a project's newest write.
#include "session/write/undo.h"
#include "cli/write.h"

bool run_undo(Invocation *invocation, Error *error) {
    const char *named = invocation->arguments->request.file;
    Records records;
    Record *record;
    const bool ok = records_find(named ? named : ".", &records, error) &&
                    undo_choose(&records, named ? named : "this folder", &record, error) &&
                    undo_record(record, error);
    if (ok) {
        Text out = {0};
        record_describe(record, &out);
        print_after_change(stdout, &out);
        text_free(&out);
    }
    records_free(&records);
    return ok;
}
