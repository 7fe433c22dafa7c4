# Run by CPack on the staged files: adds the changelog that Debian's policy asks of a package, with this version as its
# one entry.
file(GLOB_RECURSE copyright "${CPACK_TEMPORARY_DIRECTORY}/*/copyright")
cmake_path(GET copyright PARENT_PATH folder)
string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE "${folder}/changelog" "${CPACK_PACKAGE_NAME} (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium

  * Version ${CPACK_PACKAGE_VERSION}. The repository's log lists the changes.

 -- ${CPACK_PACKAGE_CONTACT}  ${date}
")
execute_process(COMMAND gzip -9n "${folder}/changelog" COMMAND_ERROR_IS_FATAL ANY)
file(CHMOD "${folder}/changelog.gz" PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
