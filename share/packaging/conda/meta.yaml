# From the top of the source: conda build -c conda-forge --override-channels share/packaging/conda

package:
  name: perfpipe
  version: 0.3.0

source:
  path: ../../..

build:
  number: 0
  skip: true  # [not linux]
  script: make -j"$CPU_COUNT" install BUILD=build/conda PREFIX="$PREFIX" WITHOUT=csv

requirements:
  build:
    - {{ compiler("c") }}
    - {{ stdlib("c") }}
    - make
  host:
    - bzip2
    - expat
    - isa-l
    - liblzma-devel
    - libsqlite
    - pcre2
    - xxhash
    - yajl
    - yaml
    - zlib
    - zstd
  run:
    - isa-l
    - yajl

test:
  commands:
    - perfpipe --features | tsvagg -w present=yes -a rows | grep -x 8
    - gem5stats2tsv -m ipc "$PREFIX"/share/perfpipe/examples/sweep/runs/*/stats.txt | tsvagg -a mean | grep -x 1.125

about:
  summary: Filters that turn the output of HPC performance tools into tables
  description: tsvplot also needs gnuplot, from conda or from the system.
  license: MIT
  license_file: LICENSE
