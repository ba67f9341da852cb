colours=(red green)
echo "${colours[1]}"
