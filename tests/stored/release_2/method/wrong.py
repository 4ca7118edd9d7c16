class Solution:
    def total(self, nums: List[int]) -> int:
        return sum(nums[:4])
