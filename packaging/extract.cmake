# Usage: cmake -DLIBRARY=FILE -DOBJECT=FILE -P extract.cmake
# Takes the crate's own object out of Rust's static library. Asking rustc for the object would not
# do: it splits the path at a comma, and cargo does not notice when a clean has removed the file.
cmake_minimum_required(VERSION 3.19)

set(members "${OBJECT}.members")
file(REMOVE_RECURSE "${members}")
file(ARCHIVE_EXTRACT INPUT "${LIBRARY}" DESTINATION "${members}" PATTERNS "nqueens*.o")
file(GLOB objects "${members}/*.o")
list(LENGTH objects count)
if(NOT count EQUAL 1)
  message(FATAL_ERROR "${LIBRARY} holds ${count} objects of nqueens, where link-time optimisation leaves one")
endif()
configure_file("${objects}" "${OBJECT}" COPYONLY)
file(REMOVE_RECURSE "${members}")
