import pytest

from gridproof.running.leetcode.submission import parse_signature


@pytest.mark.parametrize(
    "text",
    ["long long f(int[] a, long long[][] b)", "long f(vector<int>& a, long[][] b)", "long f(int[] a, long[][] b);"],
)
def test_a_signature_may_mix_java_s_types_with_those_of_cpp(text):
    signature = parse_signature(text)
    assert (signature.types, signature.result) == (("int[]", "long[][]"), "long")
