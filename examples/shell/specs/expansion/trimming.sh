path=dir/file.tar.gz
echo "${path#*/} ${path%.*} ${path%%.*} ${#path}"
