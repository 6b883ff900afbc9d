- &base {a: 1, b: [x, ~, {c: .inf}], "d\t": !!str null}
- <<: [*base, {e: &one 'it''s'}]
  a: *one
  f: |
    two
    lines
-
--- # next
? g
: []
...
