# shellcheck shell=bash
# python_with MODULE ARGUMENT...: runs a python3 that has MODULE. Debian's packages serve only
# Debian's interpreter, which need not be the first on the PATH.
python_with() {
	local module=$1 interpreter=python3
	shift
	/usr/bin/python3 -c "import $module" 2>/dev/null && interpreter=/usr/bin/python3
	"$interpreter" -B "$@"
}
