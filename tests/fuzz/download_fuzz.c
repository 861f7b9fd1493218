/// Both ends of a download: a manifest, then length-prefixed replies, each of which is also tried as a request.
#include "base/text.h"
#include "fuzz.h"
#include "transfer/download.h"
#include "transfer/upload.h"

#include <ftw.h>
#include <stdio.h>

static int remove_entry(const char *path, const struct stat *, int, struct FTW *) {
    return remove(path);
}

/// Each reply is given the header of the request that it should answer, or it would only ever be ignored.
static void converse(wk_download *download, wk_reader *input) {
    wk_manifest nothing = {};
    wk_upload upload = {};
    wk_buffer requests = {}, message = {};
    while (!input->failed && !wk_download_state(download).done) {
        while (wk_download_request(download, &requests))
            continue;
        const size_t size = wk_take_u8(input), header = requests.size ? sizeof(wk_chunk_request) : 0;
        wk_buffer_truncate(&message, 0);
        wk_put(&message, wk_buffer_text(&requests), header);
        wk_buffer_consume(&requests, header);
        wk_take_into(input, wk_buffer_extend(&message, size), size);
        if (!wk_download_receive(download, message.data, message.size))
            break;
        if (wk_upload_receive(&upload, message.data, size))
            wk_upload_reply(&upload, &nothing, 0, 0, &message);
    }
    wk_buffer_free(&requests);
    wk_buffer_free(&message);
    wk_upload_free(&upload);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char folder[] = "/tmp/welkin-fuzz-XXXXXX";
    if (!mkdtemp(folder))
        abort();
    setenv("XDG_CACHE_HOME", folder, 1);
    wk_search *search = wk_search_new(&(wk_search_folders){.game = folder});
    wk_reader input = wk_reader_of(data, size);
    wk_error err;
    wk_download *download = wk_download_start(&input, search, WK_DEFAULT_DOWNLOAD_LIMIT, &err);
    if (download) {
        converse(download, &input);
        wk_download_apply(download, search);
        wk_script_files scripts = wk_download_scripts(download);
        wk_script_files_free(&scripts);
    }
    wk_download_free(download);
    wk_search_free(search);
    nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    return 0;
}
