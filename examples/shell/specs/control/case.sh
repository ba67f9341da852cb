for word in apple Bean 42; do
  case $word in
    [0-9]*) echo number ;;
    a* | b*) echo lower ;;
    *) echo other ;;
  esac
done
