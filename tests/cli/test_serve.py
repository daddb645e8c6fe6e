import json
import subprocess
import sys


def serve(requests, *options):
    lines = [each if isinstance(each, bytes) else json.dumps(each).encode() for each in requests]
    done = subprocess.run(
        [sys.executable, "-m", "foretype", "serve", *options],
        input=b"\n".join(lines),
        capture_output=True,
        check=True,
    )
    assert done.stderr == b""
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_serving_goes_on_after_malformed_requests():
    malformed = [
        b"{",
        b"\xff\xfe{",
        b"[" * 100_000,
        [],
        {"op": "dance", "text": ""},
        {"op": "suggest"},
        {"op": "learn", "text": 3},
        *({"op": "suggest", "text": "", "k": k} for k in (-1, 1.5, True, "5", 10**9)),
    ]
    odd = [{"op": op, "text": "a\ud800 \0 b\udfff"} for op in ("learn", "suggest")]
    good = {"op": "suggest", "text": "Once upon ", "k": 1}
    *errors, _, _, last = replies = serve([*malformed, *odd, b"", good], "--temporary-profile")
    assert [list(reply) for reply in errors] == [["error"]] * len(malformed)
    assert not any("error" in reply for reply in replies[-3:])
    assert (last["words"], last["phrase"]) == (["a"], "a time")
    assert last["ns"] > 0


def test_learning_outlasts_the_process_unless_the_profile_is_temporary():
    learn = {"op": "learn", "text": "We met Okonkwo. Then we thanked Okonkwo."}
    ask = {"op": "suggest", "text": "Oko"}
    assert serve([learn, ask], "--temporary-profile")[1]["words"][0] == "Okonkwo"
    assert "Okonkwo" not in serve([ask, learn])[0]["words"]
    assert serve([ask])[0]["words"][0] == "Okonkwo"
    assert "Okonkwo" not in serve([ask], "--profile", "work")[0]["words"]
