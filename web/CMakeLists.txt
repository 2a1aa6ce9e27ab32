add_executable(kumiko_web main.cpp)
target_link_libraries(kumiko_web PRIVATE kumiko_ui_app kumiko_ui_window embind)
target_link_options(kumiko_web PRIVATE
  --no-entry -sMODULARIZE -sEXPORT_ES6 -sDYNAMIC_EXECUTION=0)
kumiko_site_program(kumiko_web kumiko)

kumiko_site_files(
  index.html icon.svg style.css
  api.js clipboard.js cover.js display.js elements.js keyboard.js main.js pointer.js scheduler.js
  text.js)
