# Without -noreset, Xvfb restarts when its last window closes, and refuses the next one meanwhile.
add_test(NAME desktop.typing
  COMMAND xvfb-run --auto-servernum "--server-args=-noreset -screen 0 1440x900x24"
    bash "${CMAKE_CURRENT_SOURCE_DIR}/typing_test.sh" $<TARGET_FILE:kumiko_desktop>)
