# shellcheck shell=bash
# Completion for every perfpipe command. Options come from the command's own --help, anything else
# is a file name, and make install fills in the list of commands.
_perfpipe() {
	COMPREPLY=()
	[[ $2 == -* ]] || return 0
	mapfile -t COMPREPLY < <(compgen -W "$("${1/#\~\//$HOME/}" --help 2>/dev/null |
		sed -nE 's/^ +(-., )?(--[[:alnum:]-]+).*/\2/p')" -- "$2")
}

complete -o bashdefault -o default -F _perfpipe @COMMANDS@
