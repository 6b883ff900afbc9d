# shellcheck shell=bash
# python_with MODULE ARGUMENT...: runs a python3 that has MODULE. Debian's packages serve only
# Debian's interpreter, which need not be the first on the PATH.
python_with() {
	local module=$1 interpreter=python3
	shift
	[[ ! -e /usr/lib/python3/dist-packages/$module ]] || interpreter=/usr/bin/python3
	"$interpreter" -B "$@"
}
