"""The flip game (Nowcoder)."""
