case a in
  a) echo first ;&
  b) echo second ;;
esac
