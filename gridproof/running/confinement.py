"""Confining a thread, and every process that it starts, with Linux's Landlock and seccomp.

Landlock decides which files may be opened. seccomp refuses the system calls that Landlock does not govern, or governs
only on new kernels. Both hold for one thread, so the rest of the process stays free to watch and kill what it starts.
"""

import ctypes
import errno
import os
import stat
import struct
import sys
import threading
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

# Landlock's system calls and rights, as in linux/landlock.h.
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR = 1, 2, 4, 8
_REMOVE_DIR, _REMOVE_FILE, _MAKE_DIR, _MAKE_FILE, _MOVE, _TRUNCATE = 1 << 4, 1 << 5, 1 << 7, 1 << 8, 1 << 13, 1 << 14
_RIGHTS_BY_VERSION = {1: 13, 2: 14, 3: 15, 4: 15, 5: 16}  # How many of the rights each version knows.
_OF_A_FILE = _EXECUTE | _WRITE_FILE | _READ_FILE | _TRUNCATE  # The others apply only to folders.
_READING = _EXECUTE | _READ_FILE | _READ_DIR
# Making a link or a named pipe is left out, since gridproof itself later opens what a run leaves.
_WRITING = _READING | _WRITE_FILE | _TRUNCATE | _REMOVE_DIR | _REMOVE_FILE | _MAKE_DIR | _MAKE_FILE | _MOVE
_SCOPES_SINCE = 6  # From this version on, Landlock keeps signals within the sandbox.
_ALL_SCOPES = 3

_SIGNALLING = ("kill", "tkill", "tgkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo", "pidfd_open")
# A name is given as a number where libseccomp may be too old to know it. New calls have one number everywhere.
_REFUSED: tuple[str | int, ...] = (
    "socket", "io_uring_setup", "truncate", "openat2", "setpriority",
    "ptrace", "process_vm_readv", "process_vm_writev", "pidfd_getfd", "pidfd_send_signal",
    "shmget", "shmat", "shmctl", "semget", "semop", "semtimedop", "semctl", "msgget", "msgsnd", "msgrcv", "msgctl",
    "mq_open", "mq_unlink", "add_key", "request_key", "keyctl",
)  # fmt: skip
# These change a file's mode, owner, times or attributes, which Landlock allows anywhere. They report success and do
# nothing, since linkers and build scripts call them on their own files.
_IGNORED: tuple[str | int, ...] = (
    "chmod", "fchmod", "fchmodat", 452, "chown", "fchown", "lchown", "fchownat",
    "setxattr", "lsetxattr", "fsetxattr", 463, "removexattr", "lremovexattr", "fremovexattr", 466, 469,
)  # fmt: skip
_SETTING_TIMES = ("utime", "utimes", "futimesat", "utimensat")
_ALLOW, _FAIL_WITH = 0x7FFF0000, 0x00050000
_IS_NOT, _IS_WHEN_MASKED = 1, 7
_SPECULATION_ALLOWED = 7  # Without this attribute, older kernels slow down a process that has a filter.
_DATAGRAM, _SOCKET_TYPE = 2, 0xF
_PR_SET_NO_NEW_PRIVS = 38
_CAPABILITIES_VERSION, _CAP_DAC_OVERRIDE = 0x20080522, 2


class Access(NamedTuple):
    """All that a confined program may reach. A folder includes what lies beneath it."""

    readable: Sequence[str]
    writable: Sequence[str]
    listable: Sequence[str]  # Folders whose names it may see, but not what the files hold.
    landlock: int  # The version of Landlock to use.
    runs_programs: bool = False  # It is gridproof itself, which must signal its children and set its files' times.


@cache
def landlock_version() -> int:
    """Return the version of Landlock that this system has, or 0 if it cannot confine a program."""
    if sys.platform != "linux":
        return 0
    try:
        _libseccomp()
    except OSError:
        return 0
    return max(int(ctypes.CDLL(None).syscall(_CREATE_RULESET, None, 0, 1)), 0)


def confine_this_thread(access: Access) -> None:
    """Confine the calling thread for good. Raises OSError if any part of that fails."""
    libc = ctypes.CDLL(None, use_errno=True)
    _checked(libc.prctl(_PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))
    _restrict_files(libc, access)
    if os.geteuid() == 0:  # Root keeps only the right to open other users' files, which Landlock still limits.
        header = ctypes.create_string_buffer(struct.pack("Ii", _CAPABILITIES_VERSION, 0))
        sets = ctypes.create_string_buffer(24)
        _checked(libc.capget(header, sets))
        kept = struct.unpack_from("I", sets)[0] & _CAP_DAC_OVERRIDE
        _checked(libc.capset(header, struct.pack("6I", kept, kept, 0, 0, 0, 0)))
    _restrict_calls(access)


def _restrict_files(libc: ctypes.CDLL, access: Access) -> None:
    known = (1 << _RIGHTS_BY_VERSION[min(access.landlock, max(_RIGHTS_BY_VERSION))]) - 1
    settings = struct.pack("3Q", known, 0, _ALL_SCOPES if access.landlock >= _SCOPES_SINCE else 0)
    ruleset = _checked(libc.syscall(_CREATE_RULESET, settings, len(settings), 0))
    try:
        for paths, rights in ((access.readable, _READING), (access.writable, _WRITING), (access.listable, _READ_DIR)):
            for path in paths:
                _allow(libc, ruleset, path, rights & known)
        _checked(libc.syscall(_RESTRICT_SELF, ruleset, 0))
    finally:
        os.close(ruleset)


def _allow(libc: ctypes.CDLL, ruleset: int, path: str, rights: int) -> None:
    try:
        opened = os.open(path, os.O_PATH)
    except OSError:  # Each system has only some of the usual paths.
        return
    try:
        if not stat.S_ISDIR(os.fstat(opened).st_mode):
            rights &= _OF_A_FILE
        libc.syscall(_ADD_RULE, ruleset, 1, struct.pack("=Qi", rights, opened), 0)  # If it fails, less is allowed.
    finally:
        os.close(opened)


class _Condition(ctypes.Structure):
    """A test on one argument of a system call, as libseccomp takes it."""

    _fields_ = (
        ("argument", ctypes.c_uint),
        ("operator", ctypes.c_int),
        ("first", ctypes.c_uint64),
        ("second", ctypes.c_uint64),
    )


def _restrict_calls(access: Access) -> None:
    seccomp = _libseccomp()
    rules = ctypes.c_void_p(seccomp.seccomp_init(ctypes.c_uint32(_ALLOW)))

    def answer(call: str | int, error: int, *conditions: _Condition) -> None:
        number = call if isinstance(call, int) else seccomp.seccomp_syscall_resolve_name(call.encode())
        if number >= 0:  # Otherwise this kind of processor has no such call.
            array = (_Condition * len(conditions))(*conditions)
            _succeeded(seccomp.seccomp_rule_add_array(rules, _FAIL_WITH | error, number, len(conditions), array))

    try:
        for call in _REFUSED:
            answer(call, errno.EACCES)
        for call in _IGNORED if access.runs_programs else (*_IGNORED, *_SETTING_TIMES):
            answer(call, 0)
        # Unlike a connected pair, a pair of datagram sockets can send to any other socket on the machine.
        answer("socketpair", errno.EACCES, _Condition(1, _IS_WHEN_MASKED, _SOCKET_TYPE, _DATAGRAM))
        answer("prlimit64", errno.EPERM, _Condition(0, _IS_NOT, 0, 0))  # On another process.
        # Early versions of Landlock let a file be emptied by opening it for reading.
        for call, flags in (("open", 1), ("openat", 2)):
            answer(call, errno.EACCES, _Condition(flags, _IS_WHEN_MASKED, os.O_ACCMODE | os.O_TRUNC, os.O_TRUNC))
        for call in () if access.runs_programs else _SIGNALLING:
            if access.landlock < _SCOPES_SINCE:
                answer(call, errno.EPERM)
                continue
            # This thread is inside the sandbox, but a signal to it would end the whole of its process.
            for target in (os.getpid(), threading.get_native_id()):
                answer(call, errno.EPERM, _Condition(0, _IS_WHEN_MASKED, 2**32 - 1, target))
        seccomp.seccomp_attr_set(rules, _SPECULATION_ALLOWED, 1)
        _succeeded(seccomp.seccomp_load(rules))
    finally:
        seccomp.seccomp_release(rules)


@cache
def _libseccomp() -> ctypes.CDLL:
    library = ctypes.CDLL("libseccomp.so.2")
    library.seccomp_init.restype = ctypes.c_void_p
    return library


def _checked(result: int) -> int:
    """Return what a function of the C library returned, or raise its error."""
    if result < 0:
        _succeeded(-ctypes.get_errno())
    return result


def _succeeded(result: int) -> None:
    """Raise the error that a function of libseccomp returned, if any."""
    if result < 0:
        raise OSError(-result, f"the sandbox could not be set up: {os.strerror(-result)}")
