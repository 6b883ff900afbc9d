# The package runs wherever glibc is at least this old one.
c_compiler:
  - gcc
c_compiler_version:
  - "12"
c_stdlib:
  - sysroot
c_stdlib_version:
  - "2.17"
