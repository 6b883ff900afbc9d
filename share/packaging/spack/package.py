"""For a Spack repository, as packages/perfpipe/package.py. It builds the tarball of make dist."""
import os

from spack.package import MakefilePackage, depends_on, license, variant, version

# Each variant, and the library's names for make and for Spack.
OPTIONAL = {"bzip2": "bzip2", "expat": "expat", "isal": "isa-l", "lzma": "xz",
            "sqlite": "sqlite@3.26:", "yajl": "yajl", "yaml": "libyaml", "zstd": "zstd"}


class Perfpipe(MakefilePackage):
    """Filters that turn the output of HPC performance tools into tables, figures and reports."""

    url = f"file://{os.getcwd()}/perfpipe-0.3.0.tar.gz"
    manual_download = True
    license("MIT")
    version("0.3.0")

    depends_on("pcre2+jit")
    depends_on("zlib-api")
    depends_on("xxhash@0.8:", type="build")
    for library, package in OPTIONAL.items():
        variant(library, default=True, description=f"Build with {package}")
        depends_on(package, when=f"+{library}")
    variant("plot", default=False, description="Bring gnuplot, for tsvplot")
    depends_on("gnuplot@5.2:", when="+plot", type="run")

    @property
    def build_targets(self):
        without = ["csv", *(name for name in OPTIONAL if self.spec.satisfies(f"~{name}"))]
        return [f"PREFIX={self.prefix}", f"WITHOUT={' '.join(without)}"]

    @property
    def install_targets(self):
        return ["install", *self.build_targets]
