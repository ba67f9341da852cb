set -- -a -b value rest
while getopts ab: option; do echo "$option${OPTARG:+=$OPTARG}"; done
shift $((OPTIND - 1))
echo "$@"
