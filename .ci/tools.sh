# shellcheck shell=bash
# Source this to put PySpark and the Python tools first on the PATH. They come from conda-forge, once.
# Any other PySpark is passed over, as it may lack the client for Connect.

packages=(pyspark=4.1 grpcio grpcio-status zstandard pytest hatchling pip ruff=0.16 mypy=2.3 shellcheck=0.11)
tools=${XDG_CACHE_HOME:-$HOME/.cache}/punctual/tools-$(cksum <<<"${packages[*]}" | cut -d' ' -f1)
if [[ ! -e $tools/complete ]]; then
  micromamba create --quiet --yes --prefix "$tools" --channel conda-forge "${packages[@]}"
  touch "$tools/complete"
fi

export JAVA_HOME=${JAVA_HOME:-$(dirname "$(dirname "$(readlink -f "$(command -v java)")")")}
export PATH=$tools/bin:$PATH
unset SPARK_HOME PYSPARK_PYTHON PYSPARK_DRIVER_PYTHON
