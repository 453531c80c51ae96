/*
 * Preloaded, this makes a file system fail as the environment says. Each variable holds an errno.
 *
 * FLOCK        every flock
 * SYNC         every sync of a file
 * FOLDER_SYNC  every sync of a folder but the first, so that a count gets under way
 * FULL_SYNC    every other sync of a file, from the first: what macOS answers to F_FULLFSYNC
 * CLOSE        every close of a file that was open for writing
 */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static int fails(const char *variable) {
    const char *code = getenv(variable);
    if (code) errno = atoi(code);
    return code != NULL;
}

int flock(int file, int operation) {
    return fails("FLOCK") ? -1 : syscall(SYS_flock, file, operation);
}

int fsync(int file) {
    static int file_syncs, folder_syncs;
    struct stat status;
    fstat(file, &status);
    if (S_ISDIR(status.st_mode))
        return folder_syncs++ && fails("FOLDER_SYNC") ? -1 : syscall(SYS_fsync, file);
    if (file_syncs++ % 2 == 0 && fails("FULL_SYNC")) return -1;
    return fails("SYNC") ? -1 : syscall(SYS_fsync, file);
}

int close(int file) {
    int was_written = (fcntl(file, F_GETFL) & O_ACCMODE) != O_RDONLY;
    int status = syscall(SYS_close, file);
    return was_written && fails("CLOSE") ? -1 : status;
}
