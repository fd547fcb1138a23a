# What `cmake --install` puts in place, and the Debian package of it. The demos are installed beside their sources.
install(TARGETS mirrorbox RUNTIME DESTINATION bin)
install(DIRECTORY shaders/probe DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/mirrorbox)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/mirrorbox.desktop DESTINATION share/applications)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/mirrorbox.svg DESTINATION share/icons/hicolor/scalable/apps)
install(FILES README.md ${CMAKE_CURRENT_LIST_DIR}/copyright DESTINATION share/doc/mirrorbox)
install(DIRECTORY docs DESTINATION share/doc/mirrorbox PATTERN *.sh EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME mirrorbox)
set(CPACK_PACKAGE_CONTACT "The Mirrorbox project")
set(CPACK_PACKAGE_DESCRIPTION "Renders glTF scenes with reflection probes, measures how wrong the reflections are,
places probes by hand or automatically, and exports them to other tools.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "mesa-vulkan-drivers | vulkan-icd")
include(CPack)
