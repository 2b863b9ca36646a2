"""What a puzzle is: rules, boards, solutions and proofs."""
