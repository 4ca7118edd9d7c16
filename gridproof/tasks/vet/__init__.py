"""`gridproof vet`, and the gate that every drafted problem file passes."""
