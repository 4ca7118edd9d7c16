"""How each language is compiled and run. To add one, add a row to LANGUAGES, and depend on its grammar."""

from dataclasses import dataclass
from pathlib import Path

HARNESS_FOLDER = Path(__file__).parent / "harness"


@dataclass(frozen=True)
class Language:
    """A language's commands. They are split at spaces before their {fields} are filled, so a path stays one word."""

    name: str
    extensions: str
    compile: str
    run: str
    warm: str  # Starts the server of running/warm.py.
    compile_warm: str = ""  # Builds that server.
    flags: str = ""  # Where a command has {flags}, these come first, then the judge's, then the user's.
    harness: str = ""  # The file in harness/ that runs a LeetCode submission.
    runtime_megabytes: int = 0  # What a virtual machine needs beyond the heap, which has its own limit.
    runtime_stack_bytes: int = 0  # Room for it to notice an overflow and report it.

    @property
    def is_c(self) -> bool:
        return self.name in ("C", "C++")

    @property
    def forks(self) -> bool:
        return self.compile_warm == _FORK_SERVER


_FORK_SERVER = "gcc -O1 -shared -fPIC -Wl,-z,now {harness}/warm.c -o {folder}/warm.so"
_JVM_SERVER = "javac -J-XX:TieredStopAtLevel=1 -cp {folder}/warm -d {folder}/warm {harness}/GridproofWarm.java"
_JVM = "java -Xss{jvm_stack_kb}k -Xmx{megabytes}m -XX:+UseSerialGC -XX:-UsePerfData {jvm_flags}"
_WARM_JVM = (
    f"{_JVM} -XX:TieredStopAtLevel=1 --add-opens=java.base/java.lang=ALL-UNNAMED -XX:+IgnoreUnrecognizedVMOptions "
    "-cp {classes}:{folder}/warm GridproofWarm {main_class}"
)
_NODE = "node --stack-size={stack_kb} --max-old-space-size={megabytes} {flags}"

LANGUAGES = (
    Language(
        "C",
        ".c",
        "gcc {flags} -iquote {home} {source} -o {program} -lm",
        "{program}",
        "{program}",
        _FORK_SERVER,
        "-std=gnu17",
        harness="leetcode.c",
    ),
    Language(
        "C++",
        ".cpp .cc .cxx .c++",
        "g++ {flags} -iquote {home} -idirafter {home} {source} -o {program}",
        "{program}",
        "{program}",
        _FORK_SERVER,
        harness="leetcode.cpp",
    ),
    Language(
        "Rust",
        ".rs",
        "rustc {flags} --crate-name solution {source} -o {program}",
        "{program}",
        "{program}",
        _FORK_SERVER,
        "--edition=2021 -Copt-level=2",
    ),
    # Go links statically, and nothing can be preloaded into that. So `env` is forked, and starts it.
    Language("Go", ".go", "go build {flags} -o {program} {source}", "{program}", "env {program}", _FORK_SERVER),
    Language(
        "Java",
        ".java",
        "javac -J-XX:TieredStopAtLevel=1 -cp {classes} {flags} -encoding UTF-8 -d {classes} {source}",
        f"{_JVM} -cp {{classes}} {{main_class}}",
        _WARM_JVM,
        _JVM_SERVER,
        "-XDstringConcat=inline",  # The usual way of joining strings is linked anew in each warm run, slowly.
        harness="Harness.java",
        runtime_megabytes=128,
        runtime_stack_bytes=2**20,
    ),
    Language(
        "Kotlin",
        ".kt",
        "kotlinc {flags} -nowarn -include-runtime -d {classes} {source}",
        f"{_JVM} -cp {{classes}} {{main_class}}",
        _WARM_JVM,
        _JVM_SERVER,
        runtime_megabytes=128,
        runtime_stack_bytes=2**20,
    ),
    Language(
        "Python",
        ".py",
        "{python} -S {harness}/check_syntax.py {source}",
        "{python} {flags} {harness}/run_python.py {frames} {call} {source}",
        "{python} {flags} {harness}/warm.py {lines} {frames} {call} {source}",
        harness="leetcode.py",
        runtime_stack_bytes=2**20,
    ),
    Language(
        "JavaScript",
        ".js .mjs .cjs",
        "node --check {source}",
        f"{_NODE} {{source}}",
        f"{_NODE} {{harness}}/warm.js {{source}}",
        harness="leetcode.js",
        runtime_megabytes=128,
        runtime_stack_bytes=4 * 2**20,
    ),
)


def language_of(path: Path) -> Language | None:
    return next((each for each in LANGUAGES if path.suffix.lower() in each.extensions.split()), None)
