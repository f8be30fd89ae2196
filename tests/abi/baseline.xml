<abi-corpus version='2.1'>
  <elf-variable-symbols>
    <elf-symbol name='enum_onrep_actor_limit' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='enum_onrep_axes' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='enum_onrep_class_flag' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='enum_onrep_condition' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='enum_onrep_event_flag' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='enum_onrep_event_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='enum_onrep_field_flag' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='enum_onrep_file_kind' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='enum_onrep_jobs_limit' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='enum_onrep_key_kind' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='enum_onrep_level_limit' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='enum_onrep_log_level' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='enum_onrep_macros' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='enum_onrep_mode' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='enum_onrep_override' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='enum_onrep_part_kind' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='enum_onrep_peer_limit' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='enum_onrep_placed_status' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='enum_onrep_profile_kind' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='enum_onrep_reason' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='enum_onrep_recording_limit' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='enum_onrep_relevancy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='enum_onrep_relevancy_limit' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='enum_onrep_result_code' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='enum_onrep_role' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='enum_onrep_rpc_flag' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='enum_onrep_rpc_kind' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='enum_onrep_rpc_limit' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='enum_onrep_schema_format' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='enum_onrep_schema_limit' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='enum_onrep_security_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='enum_onrep_spawn_flag' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='enum_onrep_status' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='enum_onrep_transport_limit' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='enum_onrep_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='enum_onrep_udp_flag' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='enum_onrep_web_protocol' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='enum_onrep_world_flag' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_add_marker' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_admit' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_bind' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_bind_field' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_call' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_call_peer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_class_of' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_class_rpc' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_close' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_connect' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_copy_actors' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_count_elements' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_current_tick' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_destroy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_dispatch' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_exists' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_explain' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_feed' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_find_owned' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_find_placed' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_format_profile' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_get_actor_settings' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_get_bytes' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_get_count' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_get_element' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_get_int' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_get_marker' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_get_motion_stats' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_get_peer_settings' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_get_peer_stats' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_get_playback' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_get_profile' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_get_profile_row' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_get_real' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_get_tolerance' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_get_world_stats' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_give_input' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_group_of' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_is_a' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_is_in_group' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_is_mine' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_is_moved_here' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_is_placed' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_is_ready' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_is_relevant' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_is_server' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_join_group' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_key_from_text' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_key_generate' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_key_public' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_key_to_text' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_kick' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_last_error' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_leave_group' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_level_name' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_list_elements' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_listen' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_load' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_load_level' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_local_peer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_move_owner' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_next_actor' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_next_child' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_next_datagram' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_next_owned' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_next_part' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_next_peer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_next_step' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_next_tick' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_next_tick_time' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_owner_of' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_parent_of' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_peek_file' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_peer_user_of' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_placed_status_of' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_player_id_of' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_poll' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_predict' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_predict_spawn' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_printable' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_random_bytes' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_read' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_reason_name' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_receive' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_refuse_call' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_remove_element' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_result_name' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_rewind' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_role_of' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_round' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_run_steps' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_save' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_schema_class' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_schema_class_count' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_schema_compare' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_schema_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_schema_destroy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_schema_hash' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_schema_read' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_schema_write' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_seek' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_server_key' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_server_tick' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_server_time' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_set_budget' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_set_bytes' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_set_count' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_set_element' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_set_field_active' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_set_group' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_set_int' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_set_jobs' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_set_override' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_set_owner' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_set_parent' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_set_peer_user' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_set_playback_speed' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_set_predicted' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_set_priority' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_set_radius' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_set_ready' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_set_real' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_set_time' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_set_tolerance' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_set_unix_time' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_set_unreachable' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_set_user' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_set_viewpoint' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_simulator_add' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_simulator_advance' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_simulator_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_simulator_destroy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_simulator_faults' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_simulator_remove' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_simulator_set_faults' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_simulator_time' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_spawn' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_start_profile' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_start_recording' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_stop_profile' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_stop_recording' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_struct_field' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_tear_off' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_teleport' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_tick_seconds' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_ticket_issue' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_time' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_transport_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_transport_destroy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_transport_next_datagram' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_transport_receive' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_transport_receive_many' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_transport_set_time' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_udp_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_udp_destroy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_udp_faults' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_udp_port' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_udp_receive' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_udp_send' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_udp_set_faults' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_udp_wait' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_user_of' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_version' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_view' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_view_time' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_web_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_web_destroy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_web_get_info' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_web_receive' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_web_send' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_world_create' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_world_destroy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_world_settings' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_world_status' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_world_user' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='function_onrep_write' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='struct_onrep_actor_settings' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='struct_onrep_address' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='struct_onrep_allocator' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='struct_onrep_class_desc' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='struct_onrep_datagram' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='struct_onrep_error' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='struct_onrep_event' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='struct_onrep_faults' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='struct_onrep_field_desc' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='struct_onrep_file_info' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='struct_onrep_jobs_desc' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='struct_onrep_level_desc' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='struct_onrep_motion_stats' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='struct_onrep_part' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='struct_onrep_path' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='struct_onrep_peer_settings' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='struct_onrep_peer_stats' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='struct_onrep_placement_desc' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='struct_onrep_playback' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='struct_onrep_profile' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='struct_onrep_profile_row' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='struct_onrep_recording_desc' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='struct_onrep_rpc_desc' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='struct_onrep_schema_desc' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='struct_onrep_simulator_desc' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='struct_onrep_spawn_desc' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='struct_onrep_struct_desc' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='struct_onrep_ticket_desc' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='struct_onrep_udp_desc' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='struct_onrep_web_desc' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='struct_onrep_web_info' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='struct_onrep_world_desc' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='struct_onrep_world_stats' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-variable-symbols>
  <abi-instr address-size='64' path='probe.c' language='LANG_C11'>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='2016' id='116ad34e'>
      <subrange length='252' type-id='f0981eeb' id='36eeb456'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='2048' id='d1617432'>
      <subrange length='256' type-id='f0981eeb' id='36e5b9fa'/>
    </array-type-def>
    <type-decl name='double' size-in-bits='64' id='a0eb0f08'/>
    <enum-decl name='onrep_actor_limit' id='f3dcbc6e'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='ONREP_MAX_ANCESTORS' value='32'/>
    </enum-decl>
    <enum-decl name='onrep_axes' id='0714f49c'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='ONREP_AXES_XYZ' value='0'/>
      <enumerator name='ONREP_AXES_XY' value='1'/>
      <enumerator name='ONREP_AXES_XZ' value='2'/>
    </enum-decl>
    <enum-decl name='onrep_class_flag' id='6793f8f6'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='ONREP_OUTLIVES_OWNER' value='65536'/>
      <enumerator name='ONREP_COMPARE_EVERY_TICK' value='131072'/>
      <enumerator name='ONREP_KEEP_WHEN_IRRELEVANT' value='262144'/>
      <enumerator name='ONREP_PREDICTED_SPAWN' value='524288'/>
      <enumerator name='ONREP_OWN_SETTINGS' value='1048576'/>
      <enumerator name='ONREP_OUTLIVES_LEVEL' value='2097152'/>
      <enumerator name='ONREP_NOTIFY_RELATIONS' value='4194304'/>
      <enumerator name='ONREP_NO_EXTRAPOLATION' value='8388608'/>
      <enumerator name='ONREP_LONG_EXTRAPOLATION' value='16777216'/>
      <enumerator name='ONREP_STEPPED' value='33554432'/>
      <enumerator name='ONREP_TRANSIENT_CLASS' value='268435456'/>
    </enum-decl>
    <enum-decl name='onrep_condition' id='b2859342'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='ONREP_COND_NONE' value='0'/>
      <enumerator name='ONREP_COND_INITIAL_ONLY' value='1'/>
      <enumerator name='ONREP_COND_OWNER_ONLY' value='2'/>
      <enumerator name='ONREP_COND_AUTONOMOUS_ONLY' value='2'/>
      <enumerator name='ONREP_COND_SKIP_OWNER' value='3'/>
      <enumerator name='ONREP_COND_SIMULATED_ONLY' value='3'/>
      <enumerator name='ONREP_COND_INITIAL_OR_OWNER' value='4'/>
      <enumerator name='ONREP_COND_GROUP' value='5'/>
      <enumerator name='ONREP_COND_CUSTOM' value='6'/>
      <enumerator name='ONREP_COND_NEVER' value='7'/>
    </enum-decl>
    <enum-decl name='onrep_event_flag' id='b06ebda6'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='ONREP_EVENT_IS_NEW' value='1'/>
      <enumerator name='ONREP_EVENT_IS_INITIAL' value='2'/>
      <enumerator name='ONREP_EVENT_IS_PREDICTED' value='4'/>
      <enumerator name='ONREP_EVENT_IS_TORN_OFF' value='8'/>
      <enumerator name='ONREP_EVENT_IS_READY' value='16'/>
      <enumerator name='ONREP_EVENT_IS_RELEVANT' value='32'/>
      <enumerator name='ONREP_EVENT_IS_REPLAY' value='64'/>
      <enumerator name='ONREP_EVENT_IS_ENDED_HERE' value='128'/>
      <enumerator name='ONREP_EVENT_IS_TELEPORT' value='256'/>
    </enum-decl>
    <enum-decl name='onrep_event_type' id='df92de34'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='ONREP_EVENT_PEER_JOINED' value='1'/>
      <enumerator name='ONREP_EVENT_PEER_LEFT' value='2'/>
      <enumerator name='ONREP_EVENT_PEER_REFUSED' value='3'/>
      <enumerator name='ONREP_EVENT_PEER_ASKS' value='4'/>
      <enumerator name='ONREP_EVENT_PEER_READY' value='5'/>
      <enumerator name='ONREP_EVENT_SPAWN' value='6'/>
      <enumerator name='ONREP_EVENT_DESPAWN' value='7'/>
      <enumerator name='ONREP_EVENT_ROLE' value='8'/>
      <enumerator name='ONREP_EVENT_ON_REP' value='9'/>
      <enumerator name='ONREP_EVENT_RPC' value='10'/>
      <enumerator name='ONREP_EVENT_SYNCED' value='11'/>
      <enumerator name='ONREP_EVENT_WARNING' value='12'/>
      <enumerator name='ONREP_EVENT_RELEVANCY' value='13'/>
      <enumerator name='ONREP_EVENT_ELEMENT_ADDED' value='14'/>
      <enumerator name='ONREP_EVENT_ELEMENT_CHANGED' value='15'/>
      <enumerator name='ONREP_EVENT_ELEMENT_REMOVED' value='16'/>
      <enumerator name='ONREP_EVENT_LEVEL' value='17'/>
      <enumerator name='ONREP_EVENT_STEP' value='18'/>
      <enumerator name='ONREP_EVENT_WRITE' value='19'/>
      <enumerator name='ONREP_EVENT_CALL_REFUSED' value='20'/>
      <enumerator name='ONREP_EVENT_OWNER' value='21'/>
      <enumerator name='ONREP_EVENT_PARENT' value='22'/>
      <enumerator name='ONREP_EVENT_PHYSICS' value='23'/>
      <enumerator name='ONREP_EVENT_RESTORE' value='24'/>
    </enum-decl>
    <enum-decl name='onrep_field_flag' id='5f2c0636'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='ONREP_NOTIFY' value='1'/>
      <enumerator name='ONREP_NOTIFY_AUTHORITY' value='2'/>
      <enumerator name='ONREP_STREAMED' value='4'/>
      <enumerator name='ONREP_POSITION' value='8'/>
      <enumerator name='ONREP_INTERPOLATE' value='16'/>
      <enumerator name='ONREP_PREDICTED' value='32'/>
      <enumerator name='ONREP_OWNER_WRITTEN' value='64'/>
      <enumerator name='ONREP_RESET_WHEN_HIDDEN' value='128'/>
      <enumerator name='ONREP_TRANSIENT' value='32768'/>
    </enum-decl>
    <enum-decl name='onrep_file_kind' id='3cfca80a'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='ONREP_FILE_SAVE' value='1'/>
      <enumerator name='ONREP_FILE_RECORDING' value='2'/>
    </enum-decl>
    <enum-decl name='onrep_jobs_limit' id='f839f299'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='ONREP_MAX_THREADS' value='64'/>
    </enum-decl>
    <enum-decl name='onrep_key_kind' id='9e2d0fe3'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='ONREP_KEY_SERVER_SECRET' value='1'/>
      <enumerator name='ONREP_KEY_SERVER_PUBLIC' value='2'/>
      <enumerator name='ONREP_KEY_ISSUER_SECRET' value='3'/>
      <enumerator name='ONREP_KEY_ISSUER_PUBLIC' value='4'/>
    </enum-decl>
    <enum-decl name='onrep_level_limit' id='e2aa6e91'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='ONREP_MAX_LEVEL_NAME_BYTES' value='255'/>
      <enumerator name='ONREP_MAX_PLACEMENTS' value='2097152'/>
    </enum-decl>
    <enum-decl name='onrep_log_level' id='18de7d04'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='ONREP_LOG_ERROR' value='1'/>
      <enumerator name='ONREP_LOG_WARNING' value='2'/>
      <enumerator name='ONREP_LOG_INFO' value='3'/>
    </enum-decl>
    <enum-decl name='onrep_macros' id='e7cce1cc'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='NO_INDEX' value='4294967295'/>
    </enum-decl>
    <enum-decl name='onrep_mode' id='7af5410e'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='ONREP_MODE_HOST' value='0'/>
      <enumerator name='ONREP_MODE_DEDICATED' value='1'/>
      <enumerator name='ONREP_MODE_CLIENT' value='2'/>
    </enum-decl>
    <enum-decl name='onrep_override' id='bea428e1'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='ONREP_OVERRIDE_NONE' value='0'/>
      <enumerator name='ONREP_OVERRIDE_SHOW' value='1'/>
      <enumerator name='ONREP_OVERRIDE_HIDE' value='2'/>
    </enum-decl>
    <enum-decl name='onrep_part_kind' id='f9be0b53'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='ONREP_PART_HEADER' value='1'/>
      <enumerator name='ONREP_PART_KEYFRAME' value='2'/>
      <enumerator name='ONREP_PART_DELTA' value='3'/>
      <enumerator name='ONREP_PART_MARKER' value='4'/>
    </enum-decl>
    <enum-decl name='onrep_peer_limit' id='588540cd'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='ONREP_MAX_TICKET_BYTES' value='4096'/>
      <enumerator name='ONREP_MAX_TEXT_BYTES' value='255'/>
    </enum-decl>
    <enum-decl name='onrep_placed_status' id='f4fe510b'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='ONREP_PLACED_UNKNOWN' value='0'/>
      <enumerator name='ONREP_PLACED_WAITING' value='1'/>
      <enumerator name='ONREP_PLACED_AS_LOADED' value='2'/>
      <enumerator name='ONREP_PLACED_CURRENT' value='3'/>
      <enumerator name='ONREP_PLACED_IRRELEVANT' value='4'/>
      <enumerator name='ONREP_PLACED_GONE' value='5'/>
    </enum-decl>
    <enum-decl name='onrep_profile_kind' id='454da54d'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='ONREP_PROFILE_SPAWNS' value='1'/>
      <enumerator name='ONREP_PROFILE_UPDATES' value='2'/>
      <enumerator name='ONREP_PROFILE_DESPAWNS' value='3'/>
      <enumerator name='ONREP_PROFILE_FIELD' value='4'/>
      <enumerator name='ONREP_PROFILE_RPC' value='5'/>
      <enumerator name='ONREP_PROFILE_OVERHEAD' value='6'/>
    </enum-decl>
    <enum-decl name='onrep_reason' id='397d3ddd'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='ONREP_REASON_NONE' value='0'/>
      <enumerator name='ONREP_REASON_CLOSED' value='1'/>
      <enumerator name='ONREP_REASON_KICKED' value='2'/>
      <enumerator name='ONREP_REASON_TIMEOUT' value='3'/>
      <enumerator name='ONREP_REASON_UNREACHABLE' value='4'/>
      <enumerator name='ONREP_REASON_SERVER_FULL' value='5'/>
      <enumerator name='ONREP_REASON_WRONG_PASSWORD' value='6'/>
      <enumerator name='ONREP_REASON_BAD_TICKET' value='7'/>
      <enumerator name='ONREP_REASON_WRONG_KEY' value='8'/>
      <enumerator name='ONREP_REASON_VERSION' value='9'/>
      <enumerator name='ONREP_REASON_ENCRYPTION' value='10'/>
      <enumerator name='ONREP_REASON_SCHEMA' value='11'/>
      <enumerator name='ONREP_REASON_TOO_SLOW' value='12'/>
      <enumerator name='ONREP_REASON_PROTOCOL' value='13'/>
      <enumerator name='ONREP_REASON_MEMORY' value='14'/>
      <enumerator name='ONREP_REASON_DESTROYED' value='15'/>
      <enumerator name='ONREP_REASON_IRRELEVANT' value='16'/>
      <enumerator name='ONREP_REASON_REPLACED' value='17'/>
      <enumerator name='ONREP_REASON_UNCONFIRMED' value='18'/>
      <enumerator name='ONREP_REASON_UNREADY' value='19'/>
    </enum-decl>
    <enum-decl name='onrep_recording_limit' id='2de101b4'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='ONREP_MAX_MARKER_BYTES' value='255'/>
      <enumerator name='ONREP_MAX_PLAYBACK_SPEED' value='1000'/>
    </enum-decl>
    <enum-decl name='onrep_relevancy' id='a5f8f398'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='ONREP_RELEVANT_TO_ALL' value='0'/>
      <enumerator name='ONREP_RELEVANT_TO_OWNER' value='1'/>
      <enumerator name='ONREP_RELEVANT_TO_GROUP' value='2'/>
      <enumerator name='ONREP_RELEVANT_NEARBY' value='3'/>
    </enum-decl>
    <enum-decl name='onrep_relevancy_limit' id='983726b4'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='ONREP_MAX_VIEWPOINTS' value='16'/>
    </enum-decl>
    <enum-decl name='onrep_result_code' id='4877f0ac'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='ONREP_OK' value='0'/>
      <enumerator name='ONREP_ERROR_ARGUMENT' value='1'/>
      <enumerator name='ONREP_ERROR_MEMORY' value='2'/>
      <enumerator name='ONREP_ERROR_SCHEMA' value='3'/>
      <enumerator name='ONREP_ERROR_STALE' value='4'/>
      <enumerator name='ONREP_ERROR_ROLE' value='5'/>
      <enumerator name='ONREP_ERROR_STATE' value='6'/>
      <enumerator name='ONREP_ERROR_LIMIT' value='7'/>
      <enumerator name='ONREP_ERROR_BUSY' value='8'/>
      <enumerator name='ONREP_ERROR_VALUE' value='9'/>
      <enumerator name='ONREP_ERROR_REFUSED' value='10'/>
      <enumerator name='ONREP_ERROR_RATE' value='11'/>
      <enumerator name='ONREP_ERROR_NOT_RELEVANT' value='12'/>
      <enumerator name='ONREP_ERROR_NOT_CONNECTED' value='13'/>
      <enumerator name='ONREP_ERROR_LATE' value='14'/>
      <enumerator name='ONREP_ERROR_DATAGRAM' value='15'/>
      <enumerator name='ONREP_ERROR_ADDRESS' value='16'/>
      <enumerator name='ONREP_ERROR_SYSTEM' value='17'/>
      <enumerator name='ONREP_ERROR_FILE' value='18'/>
    </enum-decl>
    <enum-decl name='onrep_role' id='b0c9f33d'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='ONREP_ROLE_NONE' value='0'/>
      <enumerator name='ONREP_ROLE_AUTHORITY' value='1'/>
      <enumerator name='ONREP_ROLE_AUTONOMOUS' value='2'/>
      <enumerator name='ONREP_ROLE_SIMULATED' value='3'/>
    </enum-decl>
    <enum-decl name='onrep_rpc_flag' id='686d7a57'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='ONREP_UNRELIABLE' value='256'/>
      <enumerator name='ONREP_UNORDERED' value='512'/>
      <enumerator name='ONREP_SKIP_OWNER' value='1024'/>
      <enumerator name='ONREP_TIMED' value='2048'/>
    </enum-decl>
    <enum-decl name='onrep_rpc_kind' id='8396b3c3'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='ONREP_RPC_SERVER' value='1'/>
      <enumerator name='ONREP_RPC_CLIENT' value='2'/>
      <enumerator name='ONREP_RPC_MULTICAST' value='3'/>
    </enum-decl>
    <enum-decl name='onrep_rpc_limit' id='1ecaa5b4'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='ONREP_MAX_UNRELIABLE_BYTES' value='1024'/>
    </enum-decl>
    <enum-decl name='onrep_schema_format' id='323f88e0'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='ONREP_SCHEMA_BYTES' value='1'/>
      <enumerator name='ONREP_SCHEMA_JSON' value='2'/>
    </enum-decl>
    <enum-decl name='onrep_schema_limit' id='4def25d2'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='ONREP_MAX_CLASSES' value='16384'/>
      <enumerator name='ONREP_MAX_CLASS_FIELDS' value='1024'/>
      <enumerator name='ONREP_MAX_FIELDS' value='255'/>
      <enumerator name='ONREP_MAX_RPCS' value='255'/>
      <enumerator name='ONREP_MAX_NAME_BYTES' value='63'/>
      <enumerator name='ONREP_MAX_FORMER_NAMES_BYTES' value='255'/>
      <enumerator name='ONREP_MAX_NESTING' value='8'/>
      <enumerator name='ONREP_MAX_MOTION_NUMBERS' value='120'/>
      <enumerator name='ONREP_MAX_WRITTEN_NUMBERS' value='1024'/>
      <enumerator name='ONREP_MAX_COLLECTION_BYTES' value='1073741824'/>
      <enumerator name='ONREP_MAX_STRUCT_BYTES' value='16777216'/>
    </enum-decl>
    <enum-decl name='onrep_security_size' id='0791ccd1'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='ONREP_KEY_BYTES' value='32'/>
      <enumerator name='ONREP_KEY_TEXT_BYTES' value='128'/>
      <enumerator name='ONREP_SIGNED_TICKET_BYTES' value='128'/>
    </enum-decl>
    <enum-decl name='onrep_spawn_flag' id='54954d73'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='ONREP_SPAWN_LOCAL' value='1'/>
      <enumerator name='ONREP_SPAWN_BOUND' value='2'/>
    </enum-decl>
    <enum-decl name='onrep_status' id='5409b113'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='ONREP_STATUS_OFFLINE' value='0'/>
      <enumerator name='ONREP_STATUS_CONNECTING' value='1'/>
      <enumerator name='ONREP_STATUS_ONLINE' value='2'/>
      <enumerator name='ONREP_STATUS_CLOSING' value='3'/>
      <enumerator name='ONREP_STATUS_CLOSED' value='4'/>
    </enum-decl>
    <enum-decl name='onrep_transport_limit' id='6a33e9f6'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='ONREP_MAX_DATAGRAM_BYTES' value='1200'/>
      <enumerator name='ONREP_MAX_SERVER_ADDRESSES' value='8'/>
      <enumerator name='ONREP_ADDRESS_HOST_BYTES' value='8'/>
    </enum-decl>
    <enum-decl name='onrep_type' id='7ffb6059'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='ONREP_BOOL' value='1'/>
      <enumerator name='ONREP_I8' value='2'/>
      <enumerator name='ONREP_U8' value='3'/>
      <enumerator name='ONREP_I16' value='4'/>
      <enumerator name='ONREP_U16' value='5'/>
      <enumerator name='ONREP_I32' value='6'/>
      <enumerator name='ONREP_U32' value='7'/>
      <enumerator name='ONREP_I64' value='8'/>
      <enumerator name='ONREP_U64' value='9'/>
      <enumerator name='ONREP_F32' value='10'/>
      <enumerator name='ONREP_F64' value='11'/>
      <enumerator name='ONREP_VEC2' value='12'/>
      <enumerator name='ONREP_VEC3' value='13'/>
      <enumerator name='ONREP_ANGLE' value='14'/>
      <enumerator name='ONREP_QUAT' value='15'/>
      <enumerator name='ONREP_ACTOR' value='16'/>
      <enumerator name='ONREP_PEER' value='17'/>
      <enumerator name='ONREP_STRING' value='18'/>
      <enumerator name='ONREP_BYTES' value='19'/>
      <enumerator name='ONREP_STRUCT' value='20'/>
      <enumerator name='ONREP_DVEC2' value='21'/>
      <enumerator name='ONREP_DVEC3' value='22'/>
      <enumerator name='ONREP_COLLECTION' value='23'/>
    </enum-decl>
    <enum-decl name='onrep_udp_flag' id='541a5ed7'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='ONREP_UDP_ALLOW_UNENCRYPTED' value='1'/>
    </enum-decl>
    <enum-decl name='onrep_web_protocol' id='f8ce37d6'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='ONREP_WEB_WEBTRANSPORT' value='1'/>
      <enumerator name='ONREP_WEB_WEBSOCKET' value='2'/>
    </enum-decl>
    <enum-decl name='onrep_world_flag' id='07fea88a'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='ONREP_WORLD_START_UNREADY' value='1'/>
      <enumerator name='ONREP_WORLD_MANUAL_ADMISSION' value='2'/>
      <enumerator name='ONREP_WORLD_NO_ENCRYPTION' value='4'/>
      <enumerator name='ONREP_WORLD_CHECK_WRITES' value='8'/>
      <enumerator name='ONREP_WORLD_GUEST_IDS' value='16'/>
      <enumerator name='ONREP_WORLD_UNIQUE_IDS' value='32'/>
      <enumerator name='ONREP_WORLD_ALLOW_PATCHES' value='64'/>
      <enumerator name='ONREP_WORLD_TIMELINE' value='128'/>
      <enumerator name='ONREP_WORLD_PHYSICS' value='256'/>
    </enum-decl>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
    <type-decl name='long int' size-in-bits='64' id='95e97e5f'/>
    <class-decl name='onrep_actor_settings' size-in-bits='448' is-struct='yes' visibility='default' id='21f94443'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='override_mode' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='radius' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='priority' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='inactive_fields' type-id='a6798dcc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='reserved_ptr' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='inactive_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='is_predicted' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='awaited_player_id' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='onrep_address' size-in-bits='256' is-struct='yes' visibility='default' id='d9ccb094'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='bytes' type-id='d0f1c0cb' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='onrep_allocator' size-in-bits='320' is-struct='yes' visibility='default' id='6be5a3a9'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='allocate' type-id='0bc7c9b4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='release' type-id='1f6ac5aa' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='context' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='reserved_ptr' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='onrep_class_desc' size-in-bits='1216' is-struct='yes' visibility='default' id='3744e304'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='radius' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='priority' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='update_rate' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='state' type-id='d577b3ee' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='defaults' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='rpcs' type-id='183c52da' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='on_spawn' type-id='7fc12edc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='on_despawn' type-id='7fc12edc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='on_role' type-id='7fc12edc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='on_relevancy' type-id='7fc12edc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='rpc_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='800'>
        <var-decl name='relevancy' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='input' type-id='d577b3ee' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='on_step' type-id='7fc12edc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='validate_write' type-id='5b81e4e8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='reserved_ptr' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='base' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='former_names' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='onrep_datagram' size-in-bits='192' is-struct='yes' visibility='default' id='ef8b126f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='data_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='to' type-id='0e637453' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='data' type-id='9f7200cf' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='onrep_error' size-in-bits='2048' is-struct='yes' visibility='default' id='0107ba82'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='code' type-id='86352bcc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='message' type-id='116ad34e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='onrep_event' size-in-bits='896' is-struct='yes' visibility='default' id='411ba98c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='type' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='actor' type-id='a65e58b2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='peer' type-id='902f8301' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='tick' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='age' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='data' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='old_value' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='old_state' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='text' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='class_id' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='608'>
        <var-decl name='index' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='element' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='672'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='reason' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='736'>
        <var-decl name='code' type-id='86352bcc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='data_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='800'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='replaced' type-id='a65e58b2' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='onrep_faults' size-in-bits='512' is-struct='yes' visibility='default' id='4d5efef9'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='queue_bytes' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='delay' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='jitter' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='loss' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='burst' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='duplicates' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='reordering' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='bytes_per_second' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='onrep_field_desc' size-in-bits='1024' is-struct='yes' visibility='default' id='ec39d0d0'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='type' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='min' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='max' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='step' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='int_min' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='int_max' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='on_rep' type-id='7fc12edc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='members' type-id='d577b3ee' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='key' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='offset' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='672'>
        <var-decl name='element_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='capacity' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='736'>
        <var-decl name='count_offset' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='count_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='800'>
        <var-decl name='condition' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='864'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='former_names' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='reserved_ptr' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='onrep_file_info' size-in-bits='2304' is-struct='yes' visibility='default' id='743139c3'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='kind' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='tick' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='version' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='tick_rate' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='schema_offset' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='schema_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='level' type-id='d1617432' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='onrep_jobs_desc' size-in-bits='320' is-struct='yes' visibility='default' id='c9546fb4'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='threads' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='start' type-id='3feee3a5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='finish' type-id='db96c494' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='context' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='reserved_ptr' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='onrep_level_desc' size-in-bits='192' is-struct='yes' visibility='default' id='e140571a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='placement_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='placements' type-id='a0e57f2e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='onrep_motion_stats' size-in-bits='448' is-struct='yes' visibility='default' id='245513ee'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='predicted_steps' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='corrections' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='replayed_steps' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='inputs_applied' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='inputs_missed' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='input_wait' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='onrep_part' size-in-bits='320' is-struct='yes' visibility='default' id='5f061551'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='kind' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='tick' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='data' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='reserved_ptr' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='data_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='onrep_path' size-in-bits='192' is-struct='yes' visibility='default' id='5f019823'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='depth' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='layout' type-id='d577b3ee' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='steps' type-id='a6798dcc' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='onrep_peer_settings' size-in-bits='192' is-struct='yes' visibility='default' id='d23d25f8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='budget' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='viewpoints' type-id='31e9e6f8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='reserved_ptr' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='onrep_peer_stats' size-in-bits='704' is-struct='yes' visibility='default' id='ab3b277c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='round_trip' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='jitter' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='loss' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='send_rate' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='bytes_sent' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='bytes_received' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='datagrams_sent' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='datagrams_received' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='datagrams_lost' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='queued_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='onrep_placement_desc' size-in-bits='256' is-struct='yes' visibility='default' id='7945ecc5'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='class_id' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='key' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='state' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='onrep_playback' size-in-bits='384' is-struct='yes' visibility='default' id='bcc7777d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='marker_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='first_tick' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='last_tick' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='tick' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='speed' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='waiting_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='onrep_profile' size-in-bits='192' is-struct='yes' visibility='default' id='5e47db41'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='row_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='bits' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='seconds' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='onrep_profile_row' size-in-bits='256' is-struct='yes' visibility='default' id='d2266ec6'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='kind' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='class_id' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='index' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='bits' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='count' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='onrep_recording_desc' size-in-bits='192' is-struct='yes' visibility='default' id='67b340d1'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='peer' type-id='902f8301' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='keyframe_interval' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='onrep_rpc_desc' size-in-bits='576' is-struct='yes' visibility='default' id='50c878f1'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='kind' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='max_per_second' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='args' type-id='d577b3ee' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='handler' type-id='7fc12edc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='validate' type-id='5b81e4e8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='former_names' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='reserved_ptr' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='onrep_schema_desc' size-in-bits='192' is-struct='yes' visibility='default' id='ef491d21'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='class_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='classes' type-id='06ea3a29' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='allocator' type-id='a72a89e0' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='onrep_simulator_desc' size-in-bits='256' is-struct='yes' visibility='default' id='eef55efe'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='seed' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='faults' type-id='b0dc3d82' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='allocator' type-id='a72a89e0' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='onrep_spawn_desc' size-in-bits='384' is-struct='yes' visibility='default' id='128c1b1d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='owner' type-id='902f8301' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='parent' type-id='a65e58b2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='group' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='state' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='onrep_struct_desc' size-in-bits='256' is-struct='yes' visibility='default' id='544eb50f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='field_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='fields' type-id='c55d0101' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='onrep_ticket_desc' size-in-bits='320' is-struct='yes' visibility='default' id='a11916f8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='player_id' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='expires_at' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='secret_key' type-id='9f7200cf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='server_key' type-id='9f7200cf' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='onrep_udp_desc' size-in-bits='512' is-struct='yes' visibility='default' id='4fc10751'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='port' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='seed' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='address' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='faults' type-id='b0dc3d82' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='loop' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='reserved_ptr' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='threads' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='reserved2' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='onrep_web_desc' size-in-bits='704' is-struct='yes' visibility='default' id='77022432'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='port' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='address' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='origins' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='folder' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='certificate_file' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='key_file' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='certificate_hashes' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='loop' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='reserved_ptr' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='protocols' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='608'>
        <var-decl name='max_connections' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='max_host_connections' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='672'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='onrep_web_info' size-in-bits='256' is-struct='yes' visibility='default' id='fff527c3'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='port' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='protocols' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='connections' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='certificate_hashes' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='trouble' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='onrep_world_desc' size-in-bits='1664' is-struct='yes' visibility='default' id='b14d2298'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='mode' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='timeout' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='loading_timeout' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='connect_timeout' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='admission_timeout' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='unix_time' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='player_id' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='schema' type-id='e23adc3c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='allocator' type-id='a72a89e0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='log' type-id='81193676' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='log_context' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='on_event' type-id='7fc12edc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='password' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='secret_key' type-id='9f7200cf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='pinned_key' type-id='9f7200cf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='issuer_key' type-id='9f7200cf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='ticket' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='reserved_ptr' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='ticket_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1248'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='tick_rate' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1312'>
        <var-decl name='axes' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='max_peers' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1376'>
        <var-decl name='max_actors' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1408'>
        <var-decl name='max_rpc_bytes' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1440'>
        <var-decl name='max_queued_bytes' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1472'>
        <var-decl name='send_bytes_per_second' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1504'>
        <var-decl name='receive_bytes_per_second' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1536'>
        <var-decl name='receive_rpcs_per_second' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1568'>
        <var-decl name='max_pending_peers' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1600'>
        <var-decl name='max_rewind' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='onrep_world_stats' size-in-bits='1280' is-struct='yes' visibility='default' id='26412354'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='actors' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='bytes_sent' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='bytes_received' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='datagrams_sent' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='datagrams_received' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='datagrams_dropped' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='spawns_sent' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='updates_sent' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='updates_deferred' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='rpcs_sent' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='rpcs_received' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='rpcs_dropped' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='warnings' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='unix_time' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='datagrams_lost' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='refused_version' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='refused_encryption' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='refused_closing' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='refused_crowded' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='threads' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1248'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__int32_t' type-id='95e97e5e' id='33f57a65'/>
    <typedef-decl name='__int64_t' type-id='95e97e5f' id='0c9942d2'/>
    <typedef-decl name='__uint32_t' type-id='f0981eec' id='62f1140c'/>
    <typedef-decl name='__uint64_t' type-id='f0981eeb' id='8910171f'/>
    <typedef-decl name='__uint8_t' type-id='002ac4a6' id='c51d6389'/>
    <typedef-decl name='int32_t' type-id='33f57a65' id='3ff5601b'/>
    <typedef-decl name='int64_t' type-id='0c9942d2' id='9da381c4'/>
    <typedef-decl name='onrep_actor' type-id='9c313c2d' id='a65e58b2'/>
    <typedef-decl name='onrep_actor_settings' type-id='21f94443' id='8168f0ea'/>
    <typedef-decl name='onrep_address' type-id='d9ccb094' id='8e7d57bb'/>
    <typedef-decl name='onrep_allocator' type-id='6be5a3a9' id='a26830ba'/>
    <typedef-decl name='onrep_class_desc' type-id='3744e304' id='a10ff589'/>
    <typedef-decl name='onrep_datagram' type-id='ef8b126f' id='02e45706'/>
    <typedef-decl name='onrep_error' type-id='0107ba82' id='56d870a9'/>
    <typedef-decl name='onrep_event' type-id='411ba98c' id='f09c0fd7'/>
    <typedef-decl name='onrep_event_fn' type-id='63fed769' id='7fc12edc'/>
    <typedef-decl name='onrep_faults' type-id='4d5efef9' id='66ca430c'/>
    <typedef-decl name='onrep_field_desc' type-id='ec39d0d0' id='7b4b2a81'/>
    <typedef-decl name='onrep_file_info' type-id='743139c3' id='f9b07c50'/>
    <typedef-decl name='onrep_finish_jobs_fn' type-id='debb4ee8' id='db96c494'/>
    <typedef-decl name='onrep_job_fn' type-id='76794904' id='fbbec011'/>
    <typedef-decl name='onrep_jobs_desc' type-id='c9546fb4' id='bb5151ff'/>
    <typedef-decl name='onrep_level_desc' type-id='e140571a' id='4cf553ef'/>
    <typedef-decl name='onrep_log_fn' type-id='390191eb' id='81193676'/>
    <typedef-decl name='onrep_motion_stats' type-id='245513ee' id='aaa5b4a3'/>
    <typedef-decl name='onrep_part' type-id='5f061551' id='34940a6c'/>
    <typedef-decl name='onrep_path' type-id='5f019823' id='2ca3085e'/>
    <typedef-decl name='onrep_peer' type-id='9c313c2d' id='902f8301'/>
    <typedef-decl name='onrep_peer_settings' type-id='d23d25f8' id='37e6b77f'/>
    <typedef-decl name='onrep_peer_stats' type-id='ab3b277c' id='88fa8119'/>
    <typedef-decl name='onrep_placement_desc' type-id='7945ecc5' id='bf76d5c0'/>
    <typedef-decl name='onrep_playback' type-id='bcc7777d' id='e8560334'/>
    <typedef-decl name='onrep_profile' type-id='5e47db41' id='9daac3c6'/>
    <typedef-decl name='onrep_profile_row' type-id='d2266ec6' id='8992ae81'/>
    <typedef-decl name='onrep_recording_desc' type-id='67b340d1' id='48b50a6c'/>
    <typedef-decl name='onrep_result' type-id='3ff5601b' id='86352bcc'/>
    <typedef-decl name='onrep_rpc_desc' type-id='50c878f1' id='a1c15464'/>
    <typedef-decl name='onrep_schema' type-id='ea6f576f' id='b0c38c2e'/>
    <typedef-decl name='onrep_schema_desc' type-id='ef491d21' id='a437f97e'/>
    <typedef-decl name='onrep_simulator' type-id='76afb8ae' id='6b6dfef5'/>
    <typedef-decl name='onrep_simulator_desc' type-id='eef55efe' id='40f30b1f'/>
    <typedef-decl name='onrep_spawn_desc' type-id='128c1b1d' id='adc2e198'/>
    <typedef-decl name='onrep_start_jobs_fn' type-id='4e91f629' id='3feee3a5'/>
    <typedef-decl name='onrep_struct_desc' type-id='544eb50f' id='b2c39c80'/>
    <typedef-decl name='onrep_ticket_desc' type-id='a11916f8' id='ec3bd207'/>
    <typedef-decl name='onrep_transport' type-id='8514b4e1' id='d49c359a'/>
    <typedef-decl name='onrep_udp' type-id='9eca907f' id='c323192c'/>
    <typedef-decl name='onrep_udp_desc' type-id='4fc10751' id='2f026674'/>
    <typedef-decl name='onrep_validate_fn' type-id='0c094094' id='5b81e4e8'/>
    <typedef-decl name='onrep_web' type-id='87f6fec2' id='88404439'/>
    <typedef-decl name='onrep_web_desc' type-id='77022432' id='31a687d3'/>
    <typedef-decl name='onrep_web_info' type-id='fff527c3' id='eebbb48a'/>
    <typedef-decl name='onrep_world' type-id='7e857250' id='eacc8c1b'/>
    <typedef-decl name='onrep_world_desc' type-id='b14d2298' id='e482054d'/>
    <typedef-decl name='onrep_world_stats' type-id='26412354' id='888fcd87'/>
    <typedef-decl name='size_t' type-id='f0981eeb' id='b59d7dce'/>
    <typedef-decl name='uint32_t' type-id='62f1140c' id='8f92235e'/>
    <typedef-decl name='uint64_t' type-id='8910171f' id='9c313c2d'/>
    <typedef-decl name='uint8_t' type-id='c51d6389' id='b96825af'/>
    <array-type-def dimensions='1' type-id='b96825af' size-in-bits='256' id='d0f1c0cb'>
      <subrange length='32' type-id='f0981eeb' id='ae5bde82'/>
    </array-type-def>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='9cac1fee'/>
    <type-decl name='unsigned char' size-in-bits='8' id='002ac4a6'/>
    <type-decl name='unsigned int' size-in-bits='32' id='f0981eec'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eeb'/>
    <pointer-type-def type-id='a84c031d' size-in-bits='64' id='26a90f95'/>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <pointer-type-def type-id='6e7ca0ec' size-in-bits='64' id='5af9f386'/>
    <pointer-type-def type-id='c4135c67' size-in-bits='64' id='d326d1cb'/>
    <pointer-type-def type-id='78ef42c6' size-in-bits='64' id='edaaa988'/>
    <pointer-type-def type-id='1b64b0ee' size-in-bits='64' id='6e90d2c0'/>
    <pointer-type-def type-id='01ea008f' size-in-bits='64' id='3063b8fb'/>
    <pointer-type-def type-id='cacf0f16' size-in-bits='64' id='36b5e028'/>
    <pointer-type-def type-id='47e1f19f' size-in-bits='64' id='8f576f9b'/>
    <qualified-type-def type-id='a65e58b2' const='yes' id='7118b802'/>
    <pointer-type-def type-id='7118b802' size-in-bits='64' id='31e9e6f8'/>
    <qualified-type-def type-id='8168f0ea' const='yes' id='ecff693a'/>
    <pointer-type-def type-id='ecff693a' size-in-bits='64' id='26126430'/>
    <pointer-type-def type-id='45f75d36' size-in-bits='64' id='df2cb260'/>
    <qualified-type-def type-id='8e7d57bb' const='yes' id='32b17a6b'/>
    <pointer-type-def type-id='32b17a6b' size-in-bits='64' id='0e637453'/>
    <qualified-type-def type-id='a26830ba' const='yes' id='e7e0fa8a'/>
    <pointer-type-def type-id='e7e0fa8a' size-in-bits='64' id='a72a89e0'/>
    <qualified-type-def type-id='a10ff589' const='yes' id='55401af9'/>
    <pointer-type-def type-id='55401af9' size-in-bits='64' id='06ea3a29'/>
    <pointer-type-def type-id='5de5a36e' size-in-bits='64' id='ac476978'/>
    <qualified-type-def type-id='02e45706' const='yes' id='2e5004f6'/>
    <pointer-type-def type-id='2e5004f6' size-in-bits='64' id='c3f7a654'/>
    <pointer-type-def type-id='7538cc17' size-in-bits='64' id='59f8e033'/>
    <pointer-type-def type-id='7c38328a' size-in-bits='64' id='36c6c6ac'/>
    <qualified-type-def type-id='56d870a9' const='yes' id='a16683d9'/>
    <pointer-type-def type-id='a16683d9' size-in-bits='64' id='0761b789'/>
    <pointer-type-def type-id='92fe7d0e' size-in-bits='64' id='054765f8'/>
    <qualified-type-def type-id='f09c0fd7' const='yes' id='9e541e67'/>
    <pointer-type-def type-id='9e541e67' size-in-bits='64' id='8b6bb337'/>
    <pointer-type-def type-id='0c097767' size-in-bits='64' id='32af4243'/>
    <qualified-type-def type-id='66ca430c' const='yes' id='fae7c59c'/>
    <pointer-type-def type-id='fae7c59c' size-in-bits='64' id='b0dc3d82'/>
    <pointer-type-def type-id='001e73db' size-in-bits='64' id='9166c607'/>
    <pointer-type-def type-id='62ea0cc4' size-in-bits='64' id='4e7ba4ce'/>
    <qualified-type-def type-id='ec39d0d0' const='yes' id='052fdfb1'/>
    <qualified-type-def type-id='7b4b2a81' const='yes' id='052fdfb2'/>
    <pointer-type-def type-id='052fdfb1' size-in-bits='64' id='c55d0101'/>
    <pointer-type-def type-id='052fdfb2' size-in-bits='64' id='c55d0102'/>
    <pointer-type-def type-id='759a51c4' size-in-bits='64' id='88a452e6'/>
    <qualified-type-def type-id='bb5151ff' const='yes' id='6b01262f'/>
    <pointer-type-def type-id='6b01262f' size-in-bits='64' id='77ced9df'/>
    <qualified-type-def type-id='4cf553ef' const='yes' id='8bcc5cbf'/>
    <pointer-type-def type-id='8bcc5cbf' size-in-bits='64' id='a7b5be8f'/>
    <qualified-type-def type-id='aaa5b4a3' const='yes' id='84784a93'/>
    <pointer-type-def type-id='84784a93' size-in-bits='64' id='425da13b'/>
    <pointer-type-def type-id='a7554da3' size-in-bits='64' id='3adc3d77'/>
    <qualified-type-def type-id='34940a6c' const='yes' id='b950e63c'/>
    <pointer-type-def type-id='b950e63c' size-in-bits='64' id='d05a34a2'/>
    <pointer-type-def type-id='9a6958f2' size-in-bits='64' id='06780934'/>
    <qualified-type-def type-id='2ca3085e' const='yes' id='d160168e'/>
    <pointer-type-def type-id='d160168e' size-in-bits='64' id='3e43a42c'/>
    <qualified-type-def type-id='37e6b77f' const='yes' id='ad669c6f'/>
    <pointer-type-def type-id='ad669c6f' size-in-bits='64' id='3d88009f'/>
    <pointer-type-def type-id='457b1a35' size-in-bits='64' id='a1fafca9'/>
    <qualified-type-def type-id='88fa8119' const='yes' id='adecfea9'/>
    <pointer-type-def type-id='adecfea9' size-in-bits='64' id='4f14a839'/>
    <pointer-type-def type-id='b648b267' size-in-bits='64' id='2f12d323'/>
    <qualified-type-def type-id='bf76d5c0' const='yes' id='66c438f0'/>
    <pointer-type-def type-id='66c438f0' size-in-bits='64' id='a0e57f2e'/>
    <qualified-type-def type-id='e8560334' const='yes' id='47a93424'/>
    <pointer-type-def type-id='47a93424' size-in-bits='64' id='dd5cf20a'/>
    <pointer-type-def type-id='0ecf17a4' size-in-bits='64' id='e6490f2e'/>
    <qualified-type-def type-id='9daac3c6' const='yes' id='3ebeb956'/>
    <pointer-type-def type-id='3ebeb956' size-in-bits='64' id='423dfe34'/>
    <pointer-type-def type-id='452bae24' size-in-bits='64' id='c019b326'/>
    <qualified-type-def type-id='8992ae81' const='yes' id='8b10c2f1'/>
    <pointer-type-def type-id='8b10c2f1' size-in-bits='64' id='c662bec1'/>
    <pointer-type-def type-id='bae63c87' size-in-bits='64' id='8e158b3b'/>
    <qualified-type-def type-id='48b50a6c' const='yes' id='f082461c'/>
    <pointer-type-def type-id='f082461c' size-in-bits='64' id='d3148702'/>
    <qualified-type-def type-id='a1c15464' const='yes' id='516011d4'/>
    <pointer-type-def type-id='516011d4' size-in-bits='64' id='183c52da'/>
    <pointer-type-def type-id='6f1ad7d6' size-in-bits='64' id='259b2bc8'/>
    <qualified-type-def type-id='b0c38c2e' const='yes' id='3cb3487e'/>
    <pointer-type-def type-id='3cb3487e' size-in-bits='64' id='e23adc3c'/>
    <qualified-type-def type-id='a437f97e' const='yes' id='cd786c2e'/>
    <pointer-type-def type-id='cd786c2e' size-in-bits='64' id='78920a4c'/>
    <qualified-type-def type-id='6b6dfef5' const='yes' id='634d2e05'/>
    <pointer-type-def type-id='634d2e05' size-in-bits='64' id='817fb3fd'/>
    <qualified-type-def type-id='40f30b1f' const='yes' id='bc12440f'/>
    <pointer-type-def type-id='bc12440f' size-in-bits='64' id='35c1463f'/>
    <qualified-type-def type-id='adc2e198' const='yes' id='0b27eb68'/>
    <pointer-type-def type-id='0b27eb68' size-in-bits='64' id='d1d758e6'/>
    <qualified-type-def type-id='b2c39c80' const='yes' id='f64d2930'/>
    <pointer-type-def type-id='f64d2930' size-in-bits='64' id='d577b3ee'/>
    <qualified-type-def type-id='ec3bd207' const='yes' id='c12d33d7'/>
    <pointer-type-def type-id='c12d33d7' size-in-bits='64' id='1728d747'/>
    <qualified-type-def type-id='c323192c' const='yes' id='4e9f703c'/>
    <pointer-type-def type-id='4e9f703c' size-in-bits='64' id='dafd72a2'/>
    <qualified-type-def type-id='2f026674' const='yes' id='2c332964'/>
    <pointer-type-def type-id='2c332964' size-in-bits='64' id='e28a05ca'/>
    <qualified-type-def type-id='31a687d3' const='yes' id='64079e63'/>
    <pointer-type-def type-id='64079e63' size-in-bits='64' id='c0fe2ceb'/>
    <qualified-type-def type-id='eebbb48a' const='yes' id='20cd193a'/>
    <pointer-type-def type-id='20cd193a' size-in-bits='64' id='b2de7430'/>
    <pointer-type-def type-id='e0c20620' size-in-bits='64' id='69744bda'/>
    <qualified-type-def type-id='eacc8c1b' const='yes' id='09b5cd2b'/>
    <pointer-type-def type-id='09b5cd2b' size-in-bits='64' id='4a31b893'/>
    <qualified-type-def type-id='e482054d' const='yes' id='d3ea6efd'/>
    <pointer-type-def type-id='d3ea6efd' size-in-bits='64' id='710c7c75'/>
    <pointer-type-def type-id='db60db2a' size-in-bits='64' id='947aa98c'/>
    <qualified-type-def type-id='888fcd87' const='yes' id='6e961677'/>
    <pointer-type-def type-id='6e961677' size-in-bits='64' id='73453467'/>
    <pointer-type-def type-id='2bcfdcc7' size-in-bits='64' id='2ad2bf93'/>
    <qualified-type-def type-id='8f92235e' const='yes' id='b9930aae'/>
    <pointer-type-def type-id='b9930aae' size-in-bits='64' id='a6798dcc'/>
    <qualified-type-def type-id='b96825af' const='yes' id='2b61797f'/>
    <pointer-type-def type-id='2b61797f' size-in-bits='64' id='9f7200cf'/>
    <pointer-type-def type-id='407746cf' size-in-bits='64' id='a3175e03'/>
    <pointer-type-def type-id='229e1b75' size-in-bits='64' id='31e16099'/>
    <pointer-type-def type-id='84817fbe' size-in-bits='64' id='4521c5c0'/>
    <pointer-type-def type-id='a2081756' size-in-bits='64' id='40dfec88'/>
    <pointer-type-def type-id='a0eb0f08' size-in-bits='64' id='7408d286'/>
    <pointer-type-def type-id='9da381c4' size-in-bits='64' id='cb785ebf'/>
    <pointer-type-def type-id='f3dcbc6e' size-in-bits='64' id='93f6eb45'/>
    <pointer-type-def type-id='21f94443' size-in-bits='64' id='f1451373'/>
    <pointer-type-def type-id='d9ccb094' size-in-bits='64' id='e4c96372'/>
    <pointer-type-def type-id='6be5a3a9' size-in-bits='64' id='39bd7831'/>
    <pointer-type-def type-id='0714f49c' size-in-bits='64' id='336d49a1'/>
    <pointer-type-def type-id='3744e304' size-in-bits='64' id='8fadc032'/>
    <pointer-type-def type-id='6793f8f6' size-in-bits='64' id='c639e003'/>
    <pointer-type-def type-id='b2859342' size-in-bits='64' id='608b3419'/>
    <pointer-type-def type-id='ef8b126f' size-in-bits='64' id='1e604a97'/>
    <pointer-type-def type-id='0107ba82' size-in-bits='64' id='70864520'/>
    <pointer-type-def type-id='56d870a9' size-in-bits='64' id='70864521'/>
    <pointer-type-def type-id='411ba98c' size-in-bits='64' id='d07248fa'/>
    <pointer-type-def type-id='b06ebda6' size-in-bits='64' id='5415d773'/>
    <pointer-type-def type-id='df92de34' size-in-bits='64' id='7c5912c9'/>
    <pointer-type-def type-id='4d5efef9' size-in-bits='64' id='59f32bc1'/>
    <pointer-type-def type-id='ec39d0d0' size-in-bits='64' id='07fd0026'/>
    <pointer-type-def type-id='5f2c0636' size-in-bits='64' id='81664aff'/>
    <pointer-type-def type-id='743139c3' size-in-bits='64' id='df8552a3'/>
    <pointer-type-def type-id='f9b07c50' size-in-bits='64' id='df8552a4'/>
    <pointer-type-def type-id='3cfca80a' size-in-bits='64' id='d73cb7dd'/>
    <pointer-type-def type-id='c9546fb4' size-in-bits='64' id='87429142'/>
    <pointer-type-def type-id='f839f299' size-in-bits='64' id='6b30bc6e'/>
    <pointer-type-def type-id='9e2d0fe3' size-in-bits='64' id='9ad102bc'/>
    <pointer-type-def type-id='e140571a' size-in-bits='64' id='492f43a8'/>
    <pointer-type-def type-id='e2aa6e91' size-in-bits='64' id='27e22b18'/>
    <pointer-type-def type-id='18de7d04' size-in-bits='64' id='3c63c2eb'/>
    <pointer-type-def type-id='e7cce1cc' size-in-bits='64' id='35204dd1'/>
    <pointer-type-def type-id='7af5410e' size-in-bits='64' id='9dd7906f'/>
    <pointer-type-def type-id='245513ee' size-in-bits='64' id='fc955af4'/>
    <pointer-type-def type-id='bea428e1' size-in-bits='64' id='85787fca'/>
    <pointer-type-def type-id='5f061551' size-in-bits='64' id='0de44b09'/>
    <pointer-type-def type-id='f9be0b53' size-in-bits='64' id='d456e86a'/>
    <pointer-type-def type-id='5f019823' size-in-bits='64' id='328072e3'/>
    <pointer-type-def type-id='588540cd' size-in-bits='64' id='d6c9bf42'/>
    <pointer-type-def type-id='d23d25f8' size-in-bits='64' id='9db4b25e'/>
    <pointer-type-def type-id='ab3b277c' size-in-bits='64' id='d83a46da'/>
    <pointer-type-def type-id='f4fe510b' size-in-bits='64' id='b2e4d8d2'/>
    <pointer-type-def type-id='7945ecc5' size-in-bits='64' id='03c86f85'/>
    <pointer-type-def type-id='bcc7777d' size-in-bits='64' id='c0838b2d'/>
    <pointer-type-def type-id='5e47db41' size-in-bits='64' id='cafa5bf9'/>
    <pointer-type-def type-id='454da54d' size-in-bits='64' id='7e29675a'/>
    <pointer-type-def type-id='d2266ec6' size-in-bits='64' id='e9b0314c'/>
    <pointer-type-def type-id='397d3ddd' size-in-bits='64' id='dcb04fee'/>
    <pointer-type-def type-id='67b340d1' size-in-bits='64' id='59ed8e49'/>
    <pointer-type-def type-id='2de101b4' size-in-bits='64' id='eb0dfc03'/>
    <pointer-type-def type-id='a5f8f398' size-in-bits='64' id='c10e50cb'/>
    <pointer-type-def type-id='983726b4' size-in-bits='64' id='f01d0357'/>
    <pointer-type-def type-id='4877f0ac' size-in-bits='64' id='7a694fbb'/>
    <pointer-type-def type-id='b0c9f33d' size-in-bits='64' id='286f168a'/>
    <pointer-type-def type-id='50c878f1' size-in-bits='64' id='cf5a8fd9'/>
    <pointer-type-def type-id='686d7a57' size-in-bits='64' id='56a1a310'/>
    <pointer-type-def type-id='8396b3c3' size-in-bits='64' id='e4bb43c0'/>
    <pointer-type-def type-id='1ecaa5b4' size-in-bits='64' id='03bec4b3'/>
    <pointer-type-def type-id='b0c38c2e' size-in-bits='64' id='3d835147'/>
    <pointer-type-def type-id='8bb7361a' size-in-bits='64' id='cab4d78c'/>
    <pointer-type-def type-id='1a52b7aa' size-in-bits='64' id='61e374ec'/>
    <pointer-type-def type-id='ef491d21' size-in-bits='64' id='a4e61459'/>
    <pointer-type-def type-id='323f88e0' size-in-bits='64' id='78483743'/>
    <pointer-type-def type-id='4def25d2' size-in-bits='64' id='ae605a33'/>
    <pointer-type-def type-id='0791ccd1' size-in-bits='64' id='c19fcdb4'/>
    <pointer-type-def type-id='6b6dfef5' size-in-bits='64' id='c5fea084'/>
    <pointer-type-def type-id='d18db0f8' size-in-bits='64' id='56f38872'/>
    <pointer-type-def type-id='eef55efe' size-in-bits='64' id='25d8c774'/>
    <pointer-type-def type-id='128c1b1d' size-in-bits='64' id='8cea75fd'/>
    <pointer-type-def type-id='54954d73' size-in-bits='64' id='3192a05c'/>
    <pointer-type-def type-id='5409b113' size-in-bits='64' id='ccca88e4'/>
    <pointer-type-def type-id='544eb50f' size-in-bits='64' id='0842abc7'/>
    <pointer-type-def type-id='a11916f8' size-in-bits='64' id='b9558e7e'/>
    <pointer-type-def type-id='d49c359a' size-in-bits='64' id='b634d9e9'/>
    <pointer-type-def type-id='c673f705' size-in-bits='64' id='b45014b9'/>
    <pointer-type-def type-id='6a33e9f6' size-in-bits='64' id='57592fc1'/>
    <pointer-type-def type-id='7ffb6059' size-in-bits='64' id='ae72eada'/>
    <pointer-type-def type-id='c323192c' size-in-bits='64' id='227e4287'/>
    <pointer-type-def type-id='21e30954' size-in-bits='64' id='d9a29526'/>
    <pointer-type-def type-id='4fc10751' size-in-bits='64' id='d8d0b999'/>
    <pointer-type-def type-id='541a5ed7' size-in-bits='64' id='8c56ddd0'/>
    <pointer-type-def type-id='88404439' size-in-bits='64' id='4d2307d0'/>
    <pointer-type-def type-id='2215cfa3' size-in-bits='64' id='21c1c2ef'/>
    <pointer-type-def type-id='77022432' size-in-bits='64' id='b49ccd20'/>
    <pointer-type-def type-id='fff527c3' size-in-bits='64' id='bb90b773'/>
    <pointer-type-def type-id='f8ce37d6' size-in-bits='64' id='d8e18b43'/>
    <pointer-type-def type-id='eacc8c1b' size-in-bits='64' id='f4c29246'/>
    <pointer-type-def type-id='96d87964' size-in-bits='64' id='95818ce6'/>
    <pointer-type-def type-id='b14d2298' size-in-bits='64' id='66227bae'/>
    <pointer-type-def type-id='07fea88a' size-in-bits='64' id='450764d7'/>
    <pointer-type-def type-id='26412354' size-in-bits='64' id='db2745e2'/>
    <pointer-type-def type-id='afb9b037' size-in-bits='64' id='e988be23'/>
    <pointer-type-def type-id='4fc52132' size-in-bits='64' id='0c094094'/>
    <pointer-type-def type-id='3d957438' size-in-bits='64' id='f930c4ba'/>
    <pointer-type-def type-id='23cd01f1' size-in-bits='64' id='1a58909d'/>
    <pointer-type-def type-id='6c06b01f' size-in-bits='64' id='e7102133'/>
    <pointer-type-def type-id='4493b8db' size-in-bits='64' id='7fb1789f'/>
    <pointer-type-def type-id='4493b8dc' size-in-bits='64' id='7fb178a0'/>
    <pointer-type-def type-id='4908f3b2' size-in-bits='64' id='5717e8fc'/>
    <pointer-type-def type-id='4493b8dd' size-in-bits='64' id='7fb178a1'/>
    <pointer-type-def type-id='70ff4244' size-in-bits='64' id='7017778e'/>
    <pointer-type-def type-id='ec8cebf9' size-in-bits='64' id='47b0d19d'/>
    <pointer-type-def type-id='4ef678b4' size-in-bits='64' id='63c24356'/>
    <pointer-type-def type-id='a7949611' size-in-bits='64' id='7c7f0695'/>
    <pointer-type-def type-id='1317d332' size-in-bits='64' id='1402295c'/>
    <pointer-type-def type-id='af696822' size-in-bits='64' id='16b3fd24'/>
    <pointer-type-def type-id='a93f1a38' size-in-bits='64' id='f9304132'/>
    <pointer-type-def type-id='15182540' size-in-bits='64' id='2f91d51a'/>
    <pointer-type-def type-id='283317cd' size-in-bits='64' id='4aaa8f61'/>
    <pointer-type-def type-id='279e426a' size-in-bits='64' id='ff6c31f4'/>
    <pointer-type-def type-id='520cd067' size-in-bits='64' id='ee8bc73b'/>
    <pointer-type-def type-id='9657e714' size-in-bits='64' id='12e18866'/>
    <pointer-type-def type-id='411f2204' size-in-bits='64' id='e9b4d22e'/>
    <pointer-type-def type-id='89e4d96e' size-in-bits='64' id='bd64c260'/>
    <pointer-type-def type-id='718f0280' size-in-bits='64' id='9000e3b2'/>
    <pointer-type-def type-id='072750e5' size-in-bits='64' id='6c376369'/>
    <pointer-type-def type-id='7eadadf0' size-in-bits='64' id='d619b532'/>
    <pointer-type-def type-id='f00d7bb6' size-in-bits='64' id='1d7a8a70'/>
    <pointer-type-def type-id='195cf55a' size-in-bits='64' id='d5c5efb4'/>
    <pointer-type-def type-id='4c07ee7a' size-in-bits='64' id='c4ece42c'/>
    <pointer-type-def type-id='e53b577b' size-in-bits='64' id='8187cd27'/>
    <pointer-type-def type-id='4bc36f8d' size-in-bits='64' id='c0d7bb39'/>
    <pointer-type-def type-id='3c7569de' size-in-bits='64' id='41730d58'/>
    <pointer-type-def type-id='13aa9609' size-in-bits='64' id='6b941fe5'/>
    <pointer-type-def type-id='fc4f4573' size-in-bits='64' id='c99ba0c7'/>
    <pointer-type-def type-id='3d957439' size-in-bits='64' id='f930c4bb'/>
    <pointer-type-def type-id='5d82cff6' size-in-bits='64' id='e2de4de0'/>
    <pointer-type-def type-id='38aaa885' size-in-bits='64' id='ff0d3061'/>
    <pointer-type-def type-id='38aaa886' size-in-bits='64' id='ff0d3062'/>
    <pointer-type-def type-id='073dffa2' size-in-bits='64' id='270b0a74'/>
    <pointer-type-def type-id='62fedb74' size-in-bits='64' id='fa0ecdae'/>
    <pointer-type-def type-id='761c40fc' size-in-bits='64' id='679e1096'/>
    <pointer-type-def type-id='d121ce90' size-in-bits='64' id='a92937a2'/>
    <pointer-type-def type-id='06c21fbb' size-in-bits='64' id='141b2247'/>
    <pointer-type-def type-id='5d82cff7' size-in-bits='64' id='e2de4de1'/>
    <pointer-type-def type-id='3c7569df' size-in-bits='64' id='41730d59'/>
    <pointer-type-def type-id='06c21fbc' size-in-bits='64' id='141b2248'/>
    <pointer-type-def type-id='50528673' size-in-bits='64' id='cbb15ea7'/>
    <pointer-type-def type-id='507f2903' size-in-bits='64' id='2a4d31ff'/>
    <pointer-type-def type-id='bb45d5b5' size-in-bits='64' id='512cd2d1'/>
    <pointer-type-def type-id='3dabc58c' size-in-bits='64' id='ad021136'/>
    <pointer-type-def type-id='5399672e' size-in-bits='64' id='bdf3b6f8'/>
    <pointer-type-def type-id='9e5c35d6' size-in-bits='64' id='5b8283a8'/>
    <pointer-type-def type-id='1fa5534a' size-in-bits='64' id='e4e9b66c'/>
    <pointer-type-def type-id='5d1301c7' size-in-bits='64' id='f4e8967b'/>
    <pointer-type-def type-id='634e78dc' size-in-bits='64' id='6d91693e'/>
    <pointer-type-def type-id='e59ab8da' size-in-bits='64' id='cd658d04'/>
    <pointer-type-def type-id='68550774' size-in-bits='64' id='30312106'/>
    <pointer-type-def type-id='106f59d5' size-in-bits='64' id='00f41a81'/>
    <pointer-type-def type-id='9282522a' size-in-bits='64' id='8c5236bc'/>
    <pointer-type-def type-id='ebd1c051' size-in-bits='64' id='2458bea5'/>
    <pointer-type-def type-id='e468ef2d' size-in-bits='64' id='a60dc4f9'/>
    <pointer-type-def type-id='1363cc13' size-in-bits='64' id='bd68755f'/>
    <pointer-type-def type-id='350bd14b' size-in-bits='64' id='50b5e5ef'/>
    <pointer-type-def type-id='2e1f8558' size-in-bits='64' id='a323ef5a'/>
    <pointer-type-def type-id='4e1179d6' size-in-bits='64' id='4e11ff98'/>
    <pointer-type-def type-id='ae2eaa42' size-in-bits='64' id='0838a534'/>
    <pointer-type-def type-id='5b9d8a45' size-in-bits='64' id='691a38d9'/>
    <pointer-type-def type-id='5d2e89c2' size-in-bits='64' id='a3d175d4'/>
    <pointer-type-def type-id='a8e9ef6b' size-in-bits='64' id='b512f827'/>
    <pointer-type-def type-id='70ff4245' size-in-bits='64' id='7017778f'/>
    <pointer-type-def type-id='45affd10' size-in-bits='64' id='cc3b2aa2'/>
    <pointer-type-def type-id='ec8cebfa' size-in-bits='64' id='47b0d19e'/>
    <pointer-type-def type-id='4493b8de' size-in-bits='64' id='7fb178a2'/>
    <pointer-type-def type-id='a2a77e81' size-in-bits='64' id='ec4dc955'/>
    <pointer-type-def type-id='5b9d8a46' size-in-bits='64' id='691a38da'/>
    <pointer-type-def type-id='ea03dc33' size-in-bits='64' id='bdb37b87'/>
    <pointer-type-def type-id='8f92235e' size-in-bits='64' id='90421557'/>
    <pointer-type-def type-id='9c313c2d' size-in-bits='64' id='5d6479ae'/>
    <pointer-type-def type-id='b96825af' size-in-bits='64' id='ae3e8ca6'/>
    <pointer-type-def type-id='7a802b8c' size-in-bits='64' id='e41683de'/>
    <pointer-type-def type-id='e0d8e489' size-in-bits='64' id='2317f625'/>
    <pointer-type-def type-id='93cc7e72' size-in-bits='64' id='4165806c'/>
    <pointer-type-def type-id='bd0c31e8' size-in-bits='64' id='227845aa'/>
    <pointer-type-def type-id='73d90ae1' size-in-bits='64' id='69fd67e5'/>
    <pointer-type-def type-id='f9f46f05' size-in-bits='64' id='63fed769'/>
    <pointer-type-def type-id='609191f2' size-in-bits='64' id='76794904'/>
    <pointer-type-def type-id='5ba33c67' size-in-bits='64' id='390191eb'/>
    <pointer-type-def type-id='c039af2e' size-in-bits='64' id='debb4ee8'/>
    <pointer-type-def type-id='65c9a2a8' size-in-bits='64' id='1f6ac5aa'/>
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <pointer-type-def type-id='147aa018' size-in-bits='64' id='6b32615a'/>
    <pointer-type-def type-id='c667e8cd' size-in-bits='64' id='0809c8f9'/>
    <pointer-type-def type-id='844f6157' size-in-bits='64' id='b150bf93'/>
    <pointer-type-def type-id='2116baf0' size-in-bits='64' id='e95c4582'/>
    <pointer-type-def type-id='e282d78d' size-in-bits='64' id='4e91f629'/>
    <pointer-type-def type-id='3b757b4a' size-in-bits='64' id='0bc7c9b4'/>
    <pointer-type-def type-id='eaa32e2f' size-in-bits='64' id='63e171df'/>
    <class-decl name='onrep_schema' is-struct='yes' visibility='default' is-declaration-only='yes' id='ea6f576f'/>
    <class-decl name='onrep_simulator' is-struct='yes' visibility='default' is-declaration-only='yes' id='76afb8ae'/>
    <class-decl name='onrep_transport' is-struct='yes' visibility='default' is-declaration-only='yes' id='8514b4e1'/>
    <class-decl name='onrep_udp' is-struct='yes' visibility='default' is-declaration-only='yes' id='9eca907f'/>
    <class-decl name='onrep_web' is-struct='yes' visibility='default' is-declaration-only='yes' id='87f6fec2'/>
    <class-decl name='onrep_world' is-struct='yes' visibility='default' is-declaration-only='yes' id='7e857250'/>
    <type-decl name='void' id='48b5725f'/>
    <var-decl name='enum_onrep_macros' type-id='35204dd1' mangled-name='enum_onrep_macros' visibility='default' elf-symbol-id='enum_onrep_macros'/>
    <var-decl name='enum_onrep_result_code' type-id='7a694fbb' mangled-name='enum_onrep_result_code' visibility='default' elf-symbol-id='enum_onrep_result_code'/>
    <var-decl name='struct_onrep_error' type-id='70864520' mangled-name='struct_onrep_error' visibility='default' elf-symbol-id='struct_onrep_error'/>
    <var-decl name='enum_onrep_reason' type-id='dcb04fee' mangled-name='enum_onrep_reason' visibility='default' elf-symbol-id='enum_onrep_reason'/>
    <var-decl name='struct_onrep_allocator' type-id='39bd7831' mangled-name='struct_onrep_allocator' visibility='default' elf-symbol-id='struct_onrep_allocator'/>
    <var-decl name='enum_onrep_log_level' type-id='3c63c2eb' mangled-name='enum_onrep_log_level' visibility='default' elf-symbol-id='enum_onrep_log_level'/>
    <var-decl name='function_onrep_result_name' type-id='36b5e028' mangled-name='function_onrep_result_name' visibility='default' elf-symbol-id='function_onrep_result_name'/>
    <var-decl name='function_onrep_reason_name' type-id='8f576f9b' mangled-name='function_onrep_reason_name' visibility='default' elf-symbol-id='function_onrep_reason_name'/>
    <var-decl name='enum_onrep_role' type-id='286f168a' mangled-name='enum_onrep_role' visibility='default' elf-symbol-id='enum_onrep_role'/>
    <var-decl name='enum_onrep_actor_limit' type-id='93f6eb45' mangled-name='enum_onrep_actor_limit' visibility='default' elf-symbol-id='enum_onrep_actor_limit'/>
    <var-decl name='enum_onrep_spawn_flag' type-id='3192a05c' mangled-name='enum_onrep_spawn_flag' visibility='default' elf-symbol-id='enum_onrep_spawn_flag'/>
    <var-decl name='struct_onrep_spawn_desc' type-id='8cea75fd' mangled-name='struct_onrep_spawn_desc' visibility='default' elf-symbol-id='struct_onrep_spawn_desc'/>
    <var-decl name='function_onrep_spawn' type-id='5717e8fc' mangled-name='function_onrep_spawn' visibility='default' elf-symbol-id='function_onrep_spawn'/>
    <var-decl name='function_onrep_destroy' type-id='41730d58' mangled-name='function_onrep_destroy' visibility='default' elf-symbol-id='function_onrep_destroy'/>
    <var-decl name='function_onrep_tear_off' type-id='41730d58' mangled-name='function_onrep_tear_off' visibility='default' elf-symbol-id='function_onrep_tear_off'/>
    <var-decl name='function_onrep_exists' type-id='41730d58' mangled-name='function_onrep_exists' visibility='default' elf-symbol-id='function_onrep_exists'/>
    <var-decl name='function_onrep_read' type-id='0809c8f9' mangled-name='function_onrep_read' visibility='default' elf-symbol-id='function_onrep_read'/>
    <var-decl name='function_onrep_write' type-id='0809c8f9' mangled-name='function_onrep_write' visibility='default' elf-symbol-id='function_onrep_write'/>
    <var-decl name='function_onrep_round' type-id='41730d58' mangled-name='function_onrep_round' visibility='default' elf-symbol-id='function_onrep_round'/>
    <var-decl name='function_onrep_bind' type-id='a92937a2' mangled-name='function_onrep_bind' visibility='default' elf-symbol-id='function_onrep_bind'/>
    <var-decl name='function_onrep_bind_field' type-id='679e1096' mangled-name='function_onrep_bind_field' visibility='default' elf-symbol-id='function_onrep_bind_field'/>
    <var-decl name='function_onrep_set_field_active' type-id='ff0d3061' mangled-name='function_onrep_set_field_active' visibility='default' elf-symbol-id='function_onrep_set_field_active'/>
    <var-decl name='function_onrep_class_of' type-id='47b0d19e' mangled-name='function_onrep_class_of' visibility='default' elf-symbol-id='function_onrep_class_of'/>
    <var-decl name='function_onrep_is_a' type-id='f930c4ba' mangled-name='function_onrep_is_a' visibility='default' elf-symbol-id='function_onrep_is_a'/>
    <var-decl name='function_onrep_role_of' type-id='47b0d19e' mangled-name='function_onrep_role_of' visibility='default' elf-symbol-id='function_onrep_role_of'/>
    <var-decl name='function_onrep_is_mine' type-id='41730d58' mangled-name='function_onrep_is_mine' visibility='default' elf-symbol-id='function_onrep_is_mine'/>
    <var-decl name='function_onrep_owner_of' type-id='47b0d19d' mangled-name='function_onrep_owner_of' visibility='default' elf-symbol-id='function_onrep_owner_of'/>
    <var-decl name='function_onrep_set_owner' type-id='f930c4bb' mangled-name='function_onrep_set_owner' visibility='default' elf-symbol-id='function_onrep_set_owner'/>
    <var-decl name='function_onrep_parent_of' type-id='47b0d19d' mangled-name='function_onrep_parent_of' visibility='default' elf-symbol-id='function_onrep_parent_of'/>
    <var-decl name='function_onrep_set_parent' type-id='f930c4bb' mangled-name='function_onrep_set_parent' visibility='default' elf-symbol-id='function_onrep_set_parent'/>
    <var-decl name='function_onrep_user_of' type-id='0809c8f9' mangled-name='function_onrep_user_of' visibility='default' elf-symbol-id='function_onrep_user_of'/>
    <var-decl name='function_onrep_set_user' type-id='a92937a2' mangled-name='function_onrep_set_user' visibility='default' elf-symbol-id='function_onrep_set_user'/>
    <var-decl name='function_onrep_next_actor' type-id='7fb178a1' mangled-name='function_onrep_next_actor' visibility='default' elf-symbol-id='function_onrep_next_actor'/>
    <var-decl name='function_onrep_next_owned' type-id='7fb1789f' mangled-name='function_onrep_next_owned' visibility='default' elf-symbol-id='function_onrep_next_owned'/>
    <var-decl name='function_onrep_next_child' type-id='7fb1789f' mangled-name='function_onrep_next_child' visibility='default' elf-symbol-id='function_onrep_next_child'/>
    <var-decl name='function_onrep_find_owned' type-id='7fb178a0' mangled-name='function_onrep_find_owned' visibility='default' elf-symbol-id='function_onrep_find_owned'/>
    <var-decl name='function_onrep_set_element' type-id='270b0a74' mangled-name='function_onrep_set_element' visibility='default' elf-symbol-id='function_onrep_set_element'/>
    <var-decl name='function_onrep_remove_element' type-id='ff0d3062' mangled-name='function_onrep_remove_element' visibility='default' elf-symbol-id='function_onrep_remove_element'/>
    <var-decl name='function_onrep_get_element' type-id='1a58909d' mangled-name='function_onrep_get_element' visibility='default' elf-symbol-id='function_onrep_get_element'/>
    <var-decl name='function_onrep_count_elements' type-id='7fb178a2' mangled-name='function_onrep_count_elements' visibility='default' elf-symbol-id='function_onrep_count_elements'/>
    <var-decl name='function_onrep_list_elements' type-id='ec4dc955' mangled-name='function_onrep_list_elements' visibility='default' elf-symbol-id='function_onrep_list_elements'/>
    <var-decl name='enum_onrep_event_type' type-id='7c5912c9' mangled-name='enum_onrep_event_type' visibility='default' elf-symbol-id='enum_onrep_event_type'/>
    <var-decl name='enum_onrep_event_flag' type-id='5415d773' mangled-name='enum_onrep_event_flag' visibility='default' elf-symbol-id='enum_onrep_event_flag'/>
    <var-decl name='struct_onrep_event' type-id='d07248fa' mangled-name='struct_onrep_event' visibility='default' elf-symbol-id='struct_onrep_event'/>
    <var-decl name='function_onrep_poll' type-id='32af4243' mangled-name='function_onrep_poll' visibility='default' elf-symbol-id='function_onrep_poll'/>
    <var-decl name='function_onrep_dispatch' type-id='9000e3b2' mangled-name='function_onrep_dispatch' visibility='default' elf-symbol-id='function_onrep_dispatch'/>
    <var-decl name='function_onrep_explain' type-id='edaaa988' mangled-name='function_onrep_explain' visibility='default' elf-symbol-id='function_onrep_explain'/>
    <var-decl name='enum_onrep_jobs_limit' type-id='6b30bc6e' mangled-name='enum_onrep_jobs_limit' visibility='default' elf-symbol-id='enum_onrep_jobs_limit'/>
    <var-decl name='struct_onrep_jobs_desc' type-id='87429142' mangled-name='struct_onrep_jobs_desc' visibility='default' elf-symbol-id='struct_onrep_jobs_desc'/>
    <var-decl name='function_onrep_set_jobs' type-id='d5c5efb4' mangled-name='function_onrep_set_jobs' visibility='default' elf-symbol-id='function_onrep_set_jobs'/>
    <var-decl name='enum_onrep_level_limit' type-id='27e22b18' mangled-name='enum_onrep_level_limit' visibility='default' elf-symbol-id='enum_onrep_level_limit'/>
    <var-decl name='struct_onrep_placement_desc' type-id='03c86f85' mangled-name='struct_onrep_placement_desc' visibility='default' elf-symbol-id='struct_onrep_placement_desc'/>
    <var-decl name='struct_onrep_level_desc' type-id='492f43a8' mangled-name='struct_onrep_level_desc' visibility='default' elf-symbol-id='struct_onrep_level_desc'/>
    <var-decl name='enum_onrep_placed_status' type-id='b2e4d8d2' mangled-name='enum_onrep_placed_status' visibility='default' elf-symbol-id='enum_onrep_placed_status'/>
    <var-decl name='function_onrep_load_level' type-id='c4ece42c' mangled-name='function_onrep_load_level' visibility='default' elf-symbol-id='function_onrep_load_level'/>
    <var-decl name='function_onrep_level_name' type-id='d326d1cb' mangled-name='function_onrep_level_name' visibility='default' elf-symbol-id='function_onrep_level_name'/>
    <var-decl name='function_onrep_find_placed' type-id='47b0d19d' mangled-name='function_onrep_find_placed' visibility='default' elf-symbol-id='function_onrep_find_placed'/>
    <var-decl name='function_onrep_placed_status_of' type-id='47b0d19e' mangled-name='function_onrep_placed_status_of' visibility='default' elf-symbol-id='function_onrep_placed_status_of'/>
    <var-decl name='function_onrep_is_placed' type-id='e7102133' mangled-name='function_onrep_is_placed' visibility='default' elf-symbol-id='function_onrep_is_placed'/>
    <var-decl name='struct_onrep_motion_stats' type-id='fc955af4' mangled-name='struct_onrep_motion_stats' visibility='default' elf-symbol-id='struct_onrep_motion_stats'/>
    <var-decl name='function_onrep_server_time' type-id='4521c5c0' mangled-name='function_onrep_server_time' visibility='default' elf-symbol-id='function_onrep_server_time'/>
    <var-decl name='function_onrep_server_tick' type-id='bdb37b87' mangled-name='function_onrep_server_tick' visibility='default' elf-symbol-id='function_onrep_server_tick'/>
    <var-decl name='function_onrep_view_time' type-id='4521c5c0' mangled-name='function_onrep_view_time' visibility='default' elf-symbol-id='function_onrep_view_time'/>
    <var-decl name='function_onrep_view' type-id='0809c8f9' mangled-name='function_onrep_view' visibility='default' elf-symbol-id='function_onrep_view'/>
    <var-decl name='function_onrep_copy_actors' type-id='cbb15ea7' mangled-name='function_onrep_copy_actors' visibility='default' elf-symbol-id='function_onrep_copy_actors'/>
    <var-decl name='function_onrep_teleport' type-id='41730d58' mangled-name='function_onrep_teleport' visibility='default' elf-symbol-id='function_onrep_teleport'/>
    <var-decl name='function_onrep_move_owner' type-id='41730d58' mangled-name='function_onrep_move_owner' visibility='default' elf-symbol-id='function_onrep_move_owner'/>
    <var-decl name='function_onrep_give_input' type-id='a92937a2' mangled-name='function_onrep_give_input' visibility='default' elf-symbol-id='function_onrep_give_input'/>
    <var-decl name='function_onrep_run_steps' type-id='9000e3b2' mangled-name='function_onrep_run_steps' visibility='default' elf-symbol-id='function_onrep_run_steps'/>
    <var-decl name='function_onrep_next_step' type-id='32af4243' mangled-name='function_onrep_next_step' visibility='default' elf-symbol-id='function_onrep_next_step'/>
    <var-decl name='function_onrep_set_predicted' type-id='c99ba0c7' mangled-name='function_onrep_set_predicted' visibility='default' elf-symbol-id='function_onrep_set_predicted'/>
    <var-decl name='function_onrep_is_moved_here' type-id='41730d58' mangled-name='function_onrep_is_moved_here' visibility='default' elf-symbol-id='function_onrep_is_moved_here'/>
    <var-decl name='function_onrep_set_tolerance' type-id='2a4d31ff' mangled-name='function_onrep_set_tolerance' visibility='default' elf-symbol-id='function_onrep_set_tolerance'/>
    <var-decl name='function_onrep_get_tolerance' type-id='40dfec88' mangled-name='function_onrep_get_tolerance' visibility='default' elf-symbol-id='function_onrep_get_tolerance'/>
    <var-decl name='function_onrep_predict_spawn' type-id='5717e8fc' mangled-name='function_onrep_predict_spawn' visibility='default' elf-symbol-id='function_onrep_predict_spawn'/>
    <var-decl name='function_onrep_rewind' type-id='b150bf93' mangled-name='function_onrep_rewind' visibility='default' elf-symbol-id='function_onrep_rewind'/>
    <var-decl name='function_onrep_get_motion_stats' type-id='3adc3d77' mangled-name='function_onrep_get_motion_stats' visibility='default' elf-symbol-id='function_onrep_get_motion_stats'/>
    <var-decl name='enum_onrep_schema_format' type-id='78483743' mangled-name='enum_onrep_schema_format' visibility='default' elf-symbol-id='enum_onrep_schema_format'/>
    <var-decl name='function_onrep_schema_write' type-id='a3d175d4' mangled-name='function_onrep_schema_write' visibility='default' elf-symbol-id='function_onrep_schema_write'/>
    <var-decl name='function_onrep_schema_read' type-id='61e374ec' mangled-name='function_onrep_schema_read' visibility='default' elf-symbol-id='function_onrep_schema_read'/>
    <var-decl name='function_onrep_schema_compare' type-id='63c24356' mangled-name='function_onrep_schema_compare' visibility='default' elf-symbol-id='function_onrep_schema_compare'/>
    <var-decl name='enum_onrep_peer_limit' type-id='d6c9bf42' mangled-name='enum_onrep_peer_limit' visibility='default' elf-symbol-id='enum_onrep_peer_limit'/>
    <var-decl name='function_onrep_local_peer' type-id='7017778e' mangled-name='function_onrep_local_peer' visibility='default' elf-symbol-id='function_onrep_local_peer'/>
    <var-decl name='function_onrep_next_peer' type-id='47b0d19d' mangled-name='function_onrep_next_peer' visibility='default' elf-symbol-id='function_onrep_next_peer'/>
    <var-decl name='function_onrep_player_id_of' type-id='47b0d19d' mangled-name='function_onrep_player_id_of' visibility='default' elf-symbol-id='function_onrep_player_id_of'/>
    <var-decl name='function_onrep_peer_user_of' type-id='0809c8f9' mangled-name='function_onrep_peer_user_of' visibility='default' elf-symbol-id='function_onrep_peer_user_of'/>
    <var-decl name='function_onrep_set_peer_user' type-id='a92937a2' mangled-name='function_onrep_set_peer_user' visibility='default' elf-symbol-id='function_onrep_set_peer_user'/>
    <var-decl name='function_onrep_is_ready' type-id='41730d58' mangled-name='function_onrep_is_ready' visibility='default' elf-symbol-id='function_onrep_is_ready'/>
    <var-decl name='function_onrep_set_ready' type-id='c0d7bb39' mangled-name='function_onrep_set_ready' visibility='default' elf-symbol-id='function_onrep_set_ready'/>
    <var-decl name='function_onrep_admit' type-id='f930c4bb' mangled-name='function_onrep_admit' visibility='default' elf-symbol-id='function_onrep_admit'/>
    <var-decl name='function_onrep_kick' type-id='141b2247' mangled-name='function_onrep_kick' visibility='default' elf-symbol-id='function_onrep_kick'/>
    <var-decl name='function_onrep_set_budget' type-id='f930c4ba' mangled-name='function_onrep_set_budget' visibility='default' elf-symbol-id='function_onrep_set_budget'/>
    <var-decl name='enum_onrep_profile_kind' type-id='7e29675a' mangled-name='enum_onrep_profile_kind' visibility='default' elf-symbol-id='enum_onrep_profile_kind'/>
    <var-decl name='struct_onrep_profile_row' type-id='e9b0314c' mangled-name='struct_onrep_profile_row' visibility='default' elf-symbol-id='struct_onrep_profile_row'/>
    <var-decl name='struct_onrep_profile' type-id='cafa5bf9' mangled-name='struct_onrep_profile' visibility='default' elf-symbol-id='struct_onrep_profile'/>
    <var-decl name='function_onrep_start_profile' type-id='9000e3b2' mangled-name='function_onrep_start_profile' visibility='default' elf-symbol-id='function_onrep_start_profile'/>
    <var-decl name='function_onrep_stop_profile' type-id='9000e3b2' mangled-name='function_onrep_stop_profile' visibility='default' elf-symbol-id='function_onrep_stop_profile'/>
    <var-decl name='function_onrep_get_profile' type-id='c019b326' mangled-name='function_onrep_get_profile' visibility='default' elf-symbol-id='function_onrep_get_profile'/>
    <var-decl name='function_onrep_get_profile_row' type-id='8e158b3b' mangled-name='function_onrep_get_profile_row' visibility='default' elf-symbol-id='function_onrep_get_profile_row'/>
    <var-decl name='function_onrep_format_profile' type-id='6e90d2c0' mangled-name='function_onrep_format_profile' visibility='default' elf-symbol-id='function_onrep_format_profile'/>
    <var-decl name='enum_onrep_recording_limit' type-id='eb0dfc03' mangled-name='enum_onrep_recording_limit' visibility='default' elf-symbol-id='enum_onrep_recording_limit'/>
    <var-decl name='struct_onrep_recording_desc' type-id='59ed8e49' mangled-name='struct_onrep_recording_desc' visibility='default' elf-symbol-id='struct_onrep_recording_desc'/>
    <var-decl name='enum_onrep_part_kind' type-id='d456e86a' mangled-name='enum_onrep_part_kind' visibility='default' elf-symbol-id='enum_onrep_part_kind'/>
    <var-decl name='struct_onrep_part' type-id='0de44b09' mangled-name='struct_onrep_part' visibility='default' elf-symbol-id='struct_onrep_part'/>
    <var-decl name='function_onrep_start_recording' type-id='cc3b2aa2' mangled-name='function_onrep_start_recording' visibility='default' elf-symbol-id='function_onrep_start_recording'/>
    <var-decl name='function_onrep_next_part' type-id='06780934' mangled-name='function_onrep_next_part' visibility='default' elf-symbol-id='function_onrep_next_part'/>
    <var-decl name='function_onrep_add_marker' type-id='141b2248' mangled-name='function_onrep_add_marker' visibility='default' elf-symbol-id='function_onrep_add_marker'/>
    <var-decl name='function_onrep_stop_recording' type-id='41730d59' mangled-name='function_onrep_stop_recording' visibility='default' elf-symbol-id='function_onrep_stop_recording'/>
    <var-decl name='struct_onrep_playback' type-id='c0838b2d' mangled-name='struct_onrep_playback' visibility='default' elf-symbol-id='struct_onrep_playback'/>
    <var-decl name='function_onrep_feed' type-id='ad021136' mangled-name='function_onrep_feed' visibility='default' elf-symbol-id='function_onrep_feed'/>
    <var-decl name='function_onrep_seek' type-id='41730d58' mangled-name='function_onrep_seek' visibility='default' elf-symbol-id='function_onrep_seek'/>
    <var-decl name='function_onrep_set_playback_speed' type-id='8187cd27' mangled-name='function_onrep_set_playback_speed' visibility='default' elf-symbol-id='function_onrep_set_playback_speed'/>
    <var-decl name='function_onrep_get_playback' type-id='e6490f2e' mangled-name='function_onrep_get_playback' visibility='default' elf-symbol-id='function_onrep_get_playback'/>
    <var-decl name='function_onrep_get_marker' type-id='3063b8fb' mangled-name='function_onrep_get_marker' visibility='default' elf-symbol-id='function_onrep_get_marker'/>
    <var-decl name='enum_onrep_relevancy_limit' type-id='f01d0357' mangled-name='enum_onrep_relevancy_limit' visibility='default' elf-symbol-id='enum_onrep_relevancy_limit'/>
    <var-decl name='enum_onrep_override' type-id='85787fca' mangled-name='enum_onrep_override' visibility='default' elf-symbol-id='enum_onrep_override'/>
    <var-decl name='function_onrep_set_group' type-id='f930c4bb' mangled-name='function_onrep_set_group' visibility='default' elf-symbol-id='function_onrep_set_group'/>
    <var-decl name='function_onrep_group_of' type-id='47b0d19d' mangled-name='function_onrep_group_of' visibility='default' elf-symbol-id='function_onrep_group_of'/>
    <var-decl name='function_onrep_join_group' type-id='f930c4bb' mangled-name='function_onrep_join_group' visibility='default' elf-symbol-id='function_onrep_join_group'/>
    <var-decl name='function_onrep_leave_group' type-id='f930c4bb' mangled-name='function_onrep_leave_group' visibility='default' elf-symbol-id='function_onrep_leave_group'/>
    <var-decl name='function_onrep_is_in_group' type-id='f930c4bb' mangled-name='function_onrep_is_in_group' visibility='default' elf-symbol-id='function_onrep_is_in_group'/>
    <var-decl name='function_onrep_set_override' type-id='e2de4de0' mangled-name='function_onrep_set_override' visibility='default' elf-symbol-id='function_onrep_set_override'/>
    <var-decl name='function_onrep_set_viewpoint' type-id='e2de4de1' mangled-name='function_onrep_set_viewpoint' visibility='default' elf-symbol-id='function_onrep_set_viewpoint'/>
    <var-decl name='function_onrep_set_radius' type-id='6b941fe5' mangled-name='function_onrep_set_radius' visibility='default' elf-symbol-id='function_onrep_set_radius'/>
    <var-decl name='function_onrep_set_priority' type-id='6b941fe5' mangled-name='function_onrep_set_priority' visibility='default' elf-symbol-id='function_onrep_set_priority'/>
    <var-decl name='function_onrep_is_relevant' type-id='f930c4bb' mangled-name='function_onrep_is_relevant' visibility='default' elf-symbol-id='function_onrep_is_relevant'/>
    <var-decl name='enum_onrep_rpc_limit' type-id='03bec4b3' mangled-name='enum_onrep_rpc_limit' visibility='default' elf-symbol-id='enum_onrep_rpc_limit'/>
    <var-decl name='function_onrep_call' type-id='270b0a74' mangled-name='function_onrep_call' visibility='default' elf-symbol-id='function_onrep_call'/>
    <var-decl name='function_onrep_call_peer' type-id='fa0ecdae' mangled-name='function_onrep_call_peer' visibility='default' elf-symbol-id='function_onrep_call_peer'/>
    <var-decl name='function_onrep_refuse_call' type-id='6c376369' mangled-name='function_onrep_refuse_call' visibility='default' elf-symbol-id='function_onrep_refuse_call'/>
    <var-decl name='function_onrep_predict' type-id='0809c8f9' mangled-name='function_onrep_predict' visibility='default' elf-symbol-id='function_onrep_predict'/>
    <var-decl name='enum_onrep_file_kind' type-id='d73cb7dd' mangled-name='enum_onrep_file_kind' visibility='default' elf-symbol-id='enum_onrep_file_kind'/>
    <var-decl name='struct_onrep_file_info' type-id='df8552a3' mangled-name='struct_onrep_file_info' visibility='default' elf-symbol-id='struct_onrep_file_info'/>
    <var-decl name='function_onrep_save' type-id='e95c4582' mangled-name='function_onrep_save' visibility='default' elf-symbol-id='function_onrep_save'/>
    <var-decl name='function_onrep_load' type-id='bdf3b6f8' mangled-name='function_onrep_load' visibility='default' elf-symbol-id='function_onrep_load'/>
    <var-decl name='function_onrep_peek_file' type-id='4e11ff98' mangled-name='function_onrep_peek_file' visibility='default' elf-symbol-id='function_onrep_peek_file'/>
    <var-decl name='enum_onrep_schema_limit' type-id='ae605a33' mangled-name='enum_onrep_schema_limit' visibility='default' elf-symbol-id='enum_onrep_schema_limit'/>
    <var-decl name='enum_onrep_type' type-id='ae72eada' mangled-name='enum_onrep_type' visibility='default' elf-symbol-id='enum_onrep_type'/>
    <var-decl name='enum_onrep_condition' type-id='608b3419' mangled-name='enum_onrep_condition' visibility='default' elf-symbol-id='enum_onrep_condition'/>
    <var-decl name='enum_onrep_field_flag' type-id='81664aff' mangled-name='enum_onrep_field_flag' visibility='default' elf-symbol-id='enum_onrep_field_flag'/>
    <var-decl name='struct_onrep_struct_desc' type-id='0842abc7' mangled-name='struct_onrep_struct_desc' visibility='default' elf-symbol-id='struct_onrep_struct_desc'/>
    <var-decl name='struct_onrep_field_desc' type-id='07fd0026' mangled-name='struct_onrep_field_desc' visibility='default' elf-symbol-id='struct_onrep_field_desc'/>
    <var-decl name='enum_onrep_rpc_kind' type-id='e4bb43c0' mangled-name='enum_onrep_rpc_kind' visibility='default' elf-symbol-id='enum_onrep_rpc_kind'/>
    <var-decl name='enum_onrep_rpc_flag' type-id='56a1a310' mangled-name='enum_onrep_rpc_flag' visibility='default' elf-symbol-id='enum_onrep_rpc_flag'/>
    <var-decl name='struct_onrep_rpc_desc' type-id='cf5a8fd9' mangled-name='struct_onrep_rpc_desc' visibility='default' elf-symbol-id='struct_onrep_rpc_desc'/>
    <var-decl name='enum_onrep_relevancy' type-id='c10e50cb' mangled-name='enum_onrep_relevancy' visibility='default' elf-symbol-id='enum_onrep_relevancy'/>
    <var-decl name='enum_onrep_class_flag' type-id='c639e003' mangled-name='enum_onrep_class_flag' visibility='default' elf-symbol-id='enum_onrep_class_flag'/>
    <var-decl name='struct_onrep_class_desc' type-id='8fadc032' mangled-name='struct_onrep_class_desc' visibility='default' elf-symbol-id='struct_onrep_class_desc'/>
    <var-decl name='struct_onrep_schema_desc' type-id='a4e61459' mangled-name='struct_onrep_schema_desc' visibility='default' elf-symbol-id='struct_onrep_schema_desc'/>
    <var-decl name='function_onrep_schema_create' type-id='cab4d78c' mangled-name='function_onrep_schema_create' visibility='default' elf-symbol-id='function_onrep_schema_create'/>
    <var-decl name='function_onrep_schema_destroy' type-id='e41683de' mangled-name='function_onrep_schema_destroy' visibility='default' elf-symbol-id='function_onrep_schema_destroy'/>
    <var-decl name='function_onrep_schema_hash' type-id='691a38da' mangled-name='function_onrep_schema_hash' visibility='default' elf-symbol-id='function_onrep_schema_hash'/>
    <var-decl name='function_onrep_schema_class_count' type-id='691a38d9' mangled-name='function_onrep_schema_class_count' visibility='default' elf-symbol-id='function_onrep_schema_class_count'/>
    <var-decl name='function_onrep_schema_class' type-id='ac476978' mangled-name='function_onrep_schema_class' visibility='default' elf-symbol-id='function_onrep_schema_class'/>
    <var-decl name='function_onrep_class_rpc' type-id='259b2bc8' mangled-name='function_onrep_class_rpc' visibility='default' elf-symbol-id='function_onrep_class_rpc'/>
    <var-decl name='function_onrep_struct_field' type-id='88a452e6' mangled-name='function_onrep_struct_field' visibility='default' elf-symbol-id='function_onrep_struct_field'/>
    <var-decl name='enum_onrep_security_size' type-id='c19fcdb4' mangled-name='enum_onrep_security_size' visibility='default' elf-symbol-id='enum_onrep_security_size'/>
    <var-decl name='enum_onrep_key_kind' type-id='9ad102bc' mangled-name='enum_onrep_key_kind' visibility='default' elf-symbol-id='enum_onrep_key_kind'/>
    <var-decl name='struct_onrep_ticket_desc' type-id='b9558e7e' mangled-name='struct_onrep_ticket_desc' visibility='default' elf-symbol-id='struct_onrep_ticket_desc'/>
    <var-decl name='function_onrep_random_bytes' type-id='a323ef5a' mangled-name='function_onrep_random_bytes' visibility='default' elf-symbol-id='function_onrep_random_bytes'/>
    <var-decl name='function_onrep_printable' type-id='5af9f386' mangled-name='function_onrep_printable' visibility='default' elf-symbol-id='function_onrep_printable'/>
    <var-decl name='function_onrep_key_generate' type-id='6d91693e' mangled-name='function_onrep_key_generate' visibility='default' elf-symbol-id='function_onrep_key_generate'/>
    <var-decl name='function_onrep_key_public' type-id='f4e8967b' mangled-name='function_onrep_key_public' visibility='default' elf-symbol-id='function_onrep_key_public'/>
    <var-decl name='function_onrep_key_to_text' type-id='e4e9b66c' mangled-name='function_onrep_key_to_text' visibility='default' elf-symbol-id='function_onrep_key_to_text'/>
    <var-decl name='function_onrep_key_from_text' type-id='5b8283a8' mangled-name='function_onrep_key_from_text' visibility='default' elf-symbol-id='function_onrep_key_from_text'/>
    <var-decl name='function_onrep_ticket_issue' type-id='7c7f0695' mangled-name='function_onrep_ticket_issue' visibility='default' elf-symbol-id='function_onrep_ticket_issue'/>
    <var-decl name='function_onrep_server_key' type-id='512cd2d1' mangled-name='function_onrep_server_key' visibility='default' elf-symbol-id='function_onrep_server_key'/>
    <var-decl name='struct_onrep_actor_settings' type-id='f1451373' mangled-name='struct_onrep_actor_settings' visibility='default' elf-symbol-id='struct_onrep_actor_settings'/>
    <var-decl name='struct_onrep_peer_settings' type-id='9db4b25e' mangled-name='struct_onrep_peer_settings' visibility='default' elf-symbol-id='struct_onrep_peer_settings'/>
    <var-decl name='function_onrep_get_actor_settings' type-id='df2cb260' mangled-name='function_onrep_get_actor_settings' visibility='default' elf-symbol-id='function_onrep_get_actor_settings'/>
    <var-decl name='function_onrep_get_peer_settings' type-id='a1fafca9' mangled-name='function_onrep_get_peer_settings' visibility='default' elf-symbol-id='function_onrep_get_peer_settings'/>
    <var-decl name='enum_onrep_transport_limit' type-id='57592fc1' mangled-name='enum_onrep_transport_limit' visibility='default' elf-symbol-id='enum_onrep_transport_limit'/>
    <var-decl name='struct_onrep_address' type-id='e4c96372' mangled-name='struct_onrep_address' visibility='default' elf-symbol-id='struct_onrep_address'/>
    <var-decl name='struct_onrep_datagram' type-id='1e604a97' mangled-name='struct_onrep_datagram' visibility='default' elf-symbol-id='struct_onrep_datagram'/>
    <var-decl name='function_onrep_listen' type-id='9000e3b2' mangled-name='function_onrep_listen' visibility='default' elf-symbol-id='function_onrep_listen'/>
    <var-decl name='function_onrep_connect' type-id='d619b532' mangled-name='function_onrep_connect' visibility='default' elf-symbol-id='function_onrep_connect'/>
    <var-decl name='function_onrep_set_unreachable' type-id='6c376369' mangled-name='function_onrep_set_unreachable' visibility='default' elf-symbol-id='function_onrep_set_unreachable'/>
    <var-decl name='function_onrep_set_time' type-id='8187cd27' mangled-name='function_onrep_set_time' visibility='default' elf-symbol-id='function_onrep_set_time'/>
    <var-decl name='function_onrep_set_unix_time' type-id='8187cd27' mangled-name='function_onrep_set_unix_time' visibility='default' elf-symbol-id='function_onrep_set_unix_time'/>
    <var-decl name='function_onrep_time' type-id='31e16099' mangled-name='function_onrep_time' visibility='default' elf-symbol-id='function_onrep_time'/>
    <var-decl name='function_onrep_next_tick_time' type-id='31e16099' mangled-name='function_onrep_next_tick_time' visibility='default' elf-symbol-id='function_onrep_next_tick_time'/>
    <var-decl name='function_onrep_receive' type-id='1d7a8a70' mangled-name='function_onrep_receive' visibility='default' elf-symbol-id='function_onrep_receive'/>
    <var-decl name='function_onrep_next_datagram' type-id='36c6c6ac' mangled-name='function_onrep_next_datagram' visibility='default' elf-symbol-id='function_onrep_next_datagram'/>
    <var-decl name='function_onrep_transport_create' type-id='b45014b9' mangled-name='function_onrep_transport_create' visibility='default' elf-symbol-id='function_onrep_transport_create'/>
    <var-decl name='function_onrep_transport_destroy' type-id='4165806c' mangled-name='function_onrep_transport_destroy' visibility='default' elf-symbol-id='function_onrep_transport_destroy'/>
    <var-decl name='function_onrep_transport_set_time' type-id='ff6c31f4' mangled-name='function_onrep_transport_set_time' visibility='default' elf-symbol-id='function_onrep_transport_set_time'/>
    <var-decl name='function_onrep_transport_receive' type-id='4aaa8f61' mangled-name='function_onrep_transport_receive' visibility='default' elf-symbol-id='function_onrep_transport_receive'/>
    <var-decl name='function_onrep_transport_receive_many' type-id='2f91d51a' mangled-name='function_onrep_transport_receive_many' visibility='default' elf-symbol-id='function_onrep_transport_receive_many'/>
    <var-decl name='function_onrep_transport_next_datagram' type-id='59f8e033' mangled-name='function_onrep_transport_next_datagram' visibility='default' elf-symbol-id='function_onrep_transport_next_datagram'/>
    <var-decl name='struct_onrep_faults' type-id='59f32bc1' mangled-name='struct_onrep_faults' visibility='default' elf-symbol-id='struct_onrep_faults'/>
    <var-decl name='struct_onrep_simulator_desc' type-id='25d8c774' mangled-name='struct_onrep_simulator_desc' visibility='default' elf-symbol-id='struct_onrep_simulator_desc'/>
    <var-decl name='function_onrep_simulator_create' type-id='56f38872' mangled-name='function_onrep_simulator_create' visibility='default' elf-symbol-id='function_onrep_simulator_create'/>
    <var-decl name='function_onrep_simulator_destroy' type-id='2317f625' mangled-name='function_onrep_simulator_destroy' visibility='default' elf-symbol-id='function_onrep_simulator_destroy'/>
    <var-decl name='function_onrep_simulator_add' type-id='f9304132' mangled-name='function_onrep_simulator_add' visibility='default' elf-symbol-id='function_onrep_simulator_add'/>
    <var-decl name='function_onrep_simulator_remove' type-id='f9304132' mangled-name='function_onrep_simulator_remove' visibility='default' elf-symbol-id='function_onrep_simulator_remove'/>
    <var-decl name='function_onrep_simulator_set_faults' type-id='16b3fd24' mangled-name='function_onrep_simulator_set_faults' visibility='default' elf-symbol-id='function_onrep_simulator_set_faults'/>
    <var-decl name='function_onrep_simulator_faults' type-id='9166c607' mangled-name='function_onrep_simulator_faults' visibility='default' elf-symbol-id='function_onrep_simulator_faults'/>
    <var-decl name='function_onrep_simulator_advance' type-id='1402295c' mangled-name='function_onrep_simulator_advance' visibility='default' elf-symbol-id='function_onrep_simulator_advance'/>
    <var-decl name='function_onrep_simulator_time' type-id='a3175e03' mangled-name='function_onrep_simulator_time' visibility='default' elf-symbol-id='function_onrep_simulator_time'/>
    <var-decl name='struct_onrep_world_stats' type-id='db2745e2' mangled-name='struct_onrep_world_stats' visibility='default' elf-symbol-id='struct_onrep_world_stats'/>
    <var-decl name='struct_onrep_peer_stats' type-id='d83a46da' mangled-name='struct_onrep_peer_stats' visibility='default' elf-symbol-id='struct_onrep_peer_stats'/>
    <var-decl name='function_onrep_get_world_stats' type-id='2ad2bf93' mangled-name='function_onrep_get_world_stats' visibility='default' elf-symbol-id='function_onrep_get_world_stats'/>
    <var-decl name='function_onrep_get_peer_stats' type-id='2f12d323' mangled-name='function_onrep_get_peer_stats' visibility='default' elf-symbol-id='function_onrep_get_peer_stats'/>
    <var-decl name='enum_onrep_udp_flag' type-id='8c56ddd0' mangled-name='enum_onrep_udp_flag' visibility='default' elf-symbol-id='enum_onrep_udp_flag'/>
    <var-decl name='struct_onrep_udp_desc' type-id='d8d0b999' mangled-name='struct_onrep_udp_desc' visibility='default' elf-symbol-id='struct_onrep_udp_desc'/>
    <var-decl name='function_onrep_udp_create' type-id='d9a29526' mangled-name='function_onrep_udp_create' visibility='default' elf-symbol-id='function_onrep_udp_create'/>
    <var-decl name='function_onrep_udp_destroy' type-id='227845aa' mangled-name='function_onrep_udp_destroy' visibility='default' elf-symbol-id='function_onrep_udp_destroy'/>
    <var-decl name='function_onrep_udp_receive' type-id='ee8bc73b' mangled-name='function_onrep_udp_receive' visibility='default' elf-symbol-id='function_onrep_udp_receive'/>
    <var-decl name='function_onrep_udp_send' type-id='ee8bc73b' mangled-name='function_onrep_udp_send' visibility='default' elf-symbol-id='function_onrep_udp_send'/>
    <var-decl name='function_onrep_udp_wait' type-id='e9b4d22e' mangled-name='function_onrep_udp_wait' visibility='default' elf-symbol-id='function_onrep_udp_wait'/>
    <var-decl name='function_onrep_udp_set_faults' type-id='12e18866' mangled-name='function_onrep_udp_set_faults' visibility='default' elf-symbol-id='function_onrep_udp_set_faults'/>
    <var-decl name='function_onrep_udp_faults' type-id='4e7ba4ce' mangled-name='function_onrep_udp_faults' visibility='default' elf-symbol-id='function_onrep_udp_faults'/>
    <var-decl name='function_onrep_udp_port' type-id='b512f827' mangled-name='function_onrep_udp_port' visibility='default' elf-symbol-id='function_onrep_udp_port'/>
    <var-decl name='struct_onrep_path' type-id='328072e3' mangled-name='struct_onrep_path' visibility='default' elf-symbol-id='struct_onrep_path'/>
    <var-decl name='function_onrep_get_int' type-id='00f41a81' mangled-name='function_onrep_get_int' visibility='default' elf-symbol-id='function_onrep_get_int'/>
    <var-decl name='function_onrep_set_int' type-id='8c5236bc' mangled-name='function_onrep_set_int' visibility='default' elf-symbol-id='function_onrep_set_int'/>
    <var-decl name='function_onrep_get_real' type-id='cd658d04' mangled-name='function_onrep_get_real' visibility='default' elf-symbol-id='function_onrep_get_real'/>
    <var-decl name='function_onrep_set_real' type-id='30312106' mangled-name='function_onrep_set_real' visibility='default' elf-symbol-id='function_onrep_set_real'/>
    <var-decl name='function_onrep_get_bytes' type-id='bd68755f' mangled-name='function_onrep_get_bytes' visibility='default' elf-symbol-id='function_onrep_get_bytes'/>
    <var-decl name='function_onrep_set_bytes' type-id='50b5e5ef' mangled-name='function_onrep_set_bytes' visibility='default' elf-symbol-id='function_onrep_set_bytes'/>
    <var-decl name='function_onrep_get_count' type-id='a60dc4f9' mangled-name='function_onrep_get_count' visibility='default' elf-symbol-id='function_onrep_get_count'/>
    <var-decl name='function_onrep_set_count' type-id='2458bea5' mangled-name='function_onrep_set_count' visibility='default' elf-symbol-id='function_onrep_set_count'/>
    <var-decl name='function_onrep_version' type-id='0838a534' mangled-name='function_onrep_version' visibility='default' elf-symbol-id='function_onrep_version'/>
    <var-decl name='enum_onrep_mode' type-id='9dd7906f' mangled-name='enum_onrep_mode' visibility='default' elf-symbol-id='enum_onrep_mode'/>
    <var-decl name='enum_onrep_world_flag' type-id='450764d7' mangled-name='enum_onrep_world_flag' visibility='default' elf-symbol-id='enum_onrep_world_flag'/>
    <var-decl name='enum_onrep_axes' type-id='336d49a1' mangled-name='enum_onrep_axes' visibility='default' elf-symbol-id='enum_onrep_axes'/>
    <var-decl name='struct_onrep_world_desc' type-id='66227bae' mangled-name='struct_onrep_world_desc' visibility='default' elf-symbol-id='struct_onrep_world_desc'/>
    <var-decl name='enum_onrep_status' type-id='ccca88e4' mangled-name='enum_onrep_status' visibility='default' elf-symbol-id='enum_onrep_status'/>
    <var-decl name='function_onrep_world_create' type-id='95818ce6' mangled-name='function_onrep_world_create' visibility='default' elf-symbol-id='function_onrep_world_create'/>
    <var-decl name='function_onrep_world_destroy' type-id='9000e3b2' mangled-name='function_onrep_world_destroy' visibility='default' elf-symbol-id='function_onrep_world_destroy'/>
    <var-decl name='function_onrep_last_error' type-id='054765f8' mangled-name='function_onrep_last_error' visibility='default' elf-symbol-id='function_onrep_last_error'/>
    <var-decl name='function_onrep_world_settings' type-id='947aa98c' mangled-name='function_onrep_world_settings' visibility='default' elf-symbol-id='function_onrep_world_settings'/>
    <var-decl name='function_onrep_world_user' type-id='6b32615a' mangled-name='function_onrep_world_user' visibility='default' elf-symbol-id='function_onrep_world_user'/>
    <var-decl name='function_onrep_is_server' type-id='e988be23' mangled-name='function_onrep_is_server' visibility='default' elf-symbol-id='function_onrep_is_server'/>
    <var-decl name='function_onrep_world_status' type-id='7017778f' mangled-name='function_onrep_world_status' visibility='default' elf-symbol-id='function_onrep_world_status'/>
    <var-decl name='function_onrep_next_tick' type-id='9000e3b2' mangled-name='function_onrep_next_tick' visibility='default' elf-symbol-id='function_onrep_next_tick'/>
    <var-decl name='function_onrep_current_tick' type-id='7017778e' mangled-name='function_onrep_current_tick' visibility='default' elf-symbol-id='function_onrep_current_tick'/>
    <var-decl name='function_onrep_tick_seconds' type-id='31e16099' mangled-name='function_onrep_tick_seconds' visibility='default' elf-symbol-id='function_onrep_tick_seconds'/>
    <var-decl name='function_onrep_close' type-id='6c376369' mangled-name='function_onrep_close' visibility='default' elf-symbol-id='function_onrep_close'/>
    <var-decl name='enum_onrep_web_protocol' type-id='d8e18b43' mangled-name='enum_onrep_web_protocol' visibility='default' elf-symbol-id='enum_onrep_web_protocol'/>
    <var-decl name='struct_onrep_web_desc' type-id='b49ccd20' mangled-name='struct_onrep_web_desc' visibility='default' elf-symbol-id='struct_onrep_web_desc'/>
    <var-decl name='struct_onrep_web_info' type-id='bb90b773' mangled-name='struct_onrep_web_info' visibility='default' elf-symbol-id='struct_onrep_web_info'/>
    <var-decl name='function_onrep_web_create' type-id='21c1c2ef' mangled-name='function_onrep_web_create' visibility='default' elf-symbol-id='function_onrep_web_create'/>
    <var-decl name='function_onrep_web_destroy' type-id='69fd67e5' mangled-name='function_onrep_web_destroy' visibility='default' elf-symbol-id='function_onrep_web_destroy'/>
    <var-decl name='function_onrep_web_receive' type-id='bd64c260' mangled-name='function_onrep_web_receive' visibility='default' elf-symbol-id='function_onrep_web_receive'/>
    <var-decl name='function_onrep_web_send' type-id='bd64c260' mangled-name='function_onrep_web_send' visibility='default' elf-symbol-id='function_onrep_web_send'/>
    <var-decl name='function_onrep_web_get_info' type-id='69744bda' mangled-name='function_onrep_web_get_info' visibility='default' elf-symbol-id='function_onrep_web_get_info'/>
    <function-type size-in-bits='64' id='6e7ca0ec'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='26a90f95'/>
      <parameter type-id='8f92235e'/>
      <return type-id='80f4b756'/>
    </function-type>
    <function-type size-in-bits='64' id='c4135c67'>
      <parameter type-id='4a31b893'/>
      <return type-id='80f4b756'/>
    </function-type>
    <function-type size-in-bits='64' id='cacf0f16'>
      <parameter type-id='86352bcc'/>
      <return type-id='80f4b756'/>
    </function-type>
    <function-type size-in-bits='64' id='1b64b0ee'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='902f8301'/>
      <return type-id='80f4b756'/>
    </function-type>
    <function-type size-in-bits='64' id='01ea008f'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='5d6479ae'/>
      <return type-id='80f4b756'/>
    </function-type>
    <function-type size-in-bits='64' id='78ef42c6'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='a65e58b2'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='902f8301'/>
      <return type-id='80f4b756'/>
    </function-type>
    <function-type size-in-bits='64' id='47e1f19f'>
      <parameter type-id='8f92235e'/>
      <return type-id='80f4b756'/>
    </function-type>
    <function-type size-in-bits='64' id='45f75d36'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='a65e58b2'/>
      <parameter type-id='902f8301'/>
      <return type-id='26126430'/>
    </function-type>
    <function-type size-in-bits='64' id='5de5a36e'>
      <parameter type-id='e23adc3c'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='70864521'/>
      <return type-id='06ea3a29'/>
    </function-type>
    <function-type size-in-bits='64' id='7538cc17'>
      <parameter type-id='b634d9e9'/>
      <return type-id='c3f7a654'/>
    </function-type>
    <function-type size-in-bits='64' id='7c38328a'>
      <parameter type-id='f4c29246'/>
      <return type-id='c3f7a654'/>
    </function-type>
    <function-type size-in-bits='64' id='92fe7d0e'>
      <parameter type-id='4a31b893'/>
      <return type-id='0761b789'/>
    </function-type>
    <function-type size-in-bits='64' id='0c097767'>
      <parameter type-id='f4c29246'/>
      <return type-id='8b6bb337'/>
    </function-type>
    <function-type size-in-bits='64' id='001e73db'>
      <parameter type-id='817fb3fd'/>
      <parameter type-id='4a31b893'/>
      <parameter type-id='3ff5601b'/>
      <parameter type-id='70864521'/>
      <return type-id='b0dc3d82'/>
    </function-type>
    <function-type size-in-bits='64' id='62ea0cc4'>
      <parameter type-id='dafd72a2'/>
      <return type-id='b0dc3d82'/>
    </function-type>
    <function-type size-in-bits='64' id='759a51c4'>
      <parameter type-id='d577b3ee'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='70864521'/>
      <return type-id='c55d0102'/>
    </function-type>
    <function-type size-in-bits='64' id='a7554da3'>
      <parameter type-id='f4c29246'/>
      <return type-id='425da13b'/>
    </function-type>
    <function-type size-in-bits='64' id='9a6958f2'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='8f92235e'/>
      <return type-id='d05a34a2'/>
    </function-type>
    <function-type size-in-bits='64' id='457b1a35'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='902f8301'/>
      <return type-id='3d88009f'/>
    </function-type>
    <function-type size-in-bits='64' id='b648b267'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='902f8301'/>
      <return type-id='4f14a839'/>
    </function-type>
    <function-type size-in-bits='64' id='0ecf17a4'>
      <parameter type-id='f4c29246'/>
      <return type-id='dd5cf20a'/>
    </function-type>
    <function-type size-in-bits='64' id='452bae24'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='902f8301'/>
      <return type-id='423dfe34'/>
    </function-type>
    <function-type size-in-bits='64' id='bae63c87'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='8f92235e'/>
      <return type-id='c662bec1'/>
    </function-type>
    <function-type size-in-bits='64' id='6f1ad7d6'>
      <parameter type-id='06ea3a29'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='70864521'/>
      <return type-id='183c52da'/>
    </function-type>
    <function-type size-in-bits='64' id='e0c20620'>
      <parameter type-id='4d2307d0'/>
      <return type-id='b2de7430'/>
    </function-type>
    <function-type size-in-bits='64' id='db60db2a'>
      <parameter type-id='4a31b893'/>
      <return type-id='710c7c75'/>
    </function-type>
    <function-type size-in-bits='64' id='2bcfdcc7'>
      <parameter type-id='f4c29246'/>
      <return type-id='73453467'/>
    </function-type>
    <function-type size-in-bits='64' id='407746cf'>
      <parameter type-id='817fb3fd'/>
      <return type-id='a0eb0f08'/>
    </function-type>
    <function-type size-in-bits='64' id='229e1b75'>
      <parameter type-id='4a31b893'/>
      <return type-id='a0eb0f08'/>
    </function-type>
    <function-type size-in-bits='64' id='84817fbe'>
      <parameter type-id='f4c29246'/>
      <return type-id='a0eb0f08'/>
    </function-type>
    <function-type size-in-bits='64' id='a2081756'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8f92235e'/>
      <return type-id='a0eb0f08'/>
    </function-type>
    <function-type size-in-bits='64' id='4ef678b4'>
      <parameter type-id='e23adc3c'/>
      <parameter type-id='e23adc3c'/>
      <parameter type-id='26a90f95'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='70864521'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='a7949611'>
      <parameter type-id='1728d747'/>
      <parameter type-id='ae3e8ca6'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='90421557'/>
      <parameter type-id='70864521'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='afb9b037'>
      <parameter type-id='4a31b893'/>
      <return type-id='3ff5601b'/>
    </function-type>
    <function-type size-in-bits='64' id='1317d332'>
      <parameter type-id='c5fea084'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='70864521'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='af696822'>
      <parameter type-id='c5fea084'/>
      <parameter type-id='f4c29246'/>
      <parameter type-id='b0dc3d82'/>
      <parameter type-id='b0dc3d82'/>
      <parameter type-id='70864521'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='a93f1a38'>
      <parameter type-id='c5fea084'/>
      <parameter type-id='f4c29246'/>
      <parameter type-id='70864521'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='15182540'>
      <parameter type-id='b634d9e9'/>
      <parameter type-id='0e637453'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='a6798dcc'/>
      <parameter type-id='8f92235e'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='283317cd'>
      <parameter type-id='b634d9e9'/>
      <parameter type-id='0e637453'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='8f92235e'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='279e426a'>
      <parameter type-id='b634d9e9'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='520cd067'>
      <parameter type-id='227e4287'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='9657e714'>
      <parameter type-id='227e4287'/>
      <parameter type-id='b0dc3d82'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='411f2204'>
      <parameter type-id='227e4287'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='89e4d96e'>
      <parameter type-id='4d2307d0'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='718f0280'>
      <parameter type-id='f4c29246'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='072750e5'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='80f4b756'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='7eadadf0'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='0e637453'/>
      <parameter type-id='8f92235e'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='f00d7bb6'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='0e637453'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='8f92235e'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='4fc52132'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='8b6bb337'/>
      <return type-id='3ff5601b'/>
    </function-type>
    <function-type size-in-bits='64' id='195cf55a'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='77ced9df'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='4c07ee7a'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='a7b5be8f'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='e53b577b'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='4bc36f8d'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='3ff5601b'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='bb45d5b5'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='ae3e8ca6'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='3c7569de'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='a65e58b2'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='3c7569df'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='8f92235e'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='06c21fbb'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='902f8301'/>
      <parameter type-id='80f4b756'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='06c21fbc'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='80f4b756'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='13aa9609'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='a65e58b2'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='fc4f4573'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='a65e58b2'/>
      <parameter type-id='3ff5601b'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='50528673'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='3ff5601b'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='90421557'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='6c06b01f'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='a65e58b2'/>
      <parameter type-id='5d6479ae'/>
      <return type-id='3ff5601b'/>
    </function-type>
    <function-type size-in-bits='64' id='3d957438'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='a65e58b2'/>
      <parameter type-id='8f92235e'/>
      <return type-id='3ff5601b'/>
    </function-type>
    <function-type size-in-bits='64' id='3d957439'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='a65e58b2'/>
      <parameter type-id='902f8301'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='507f2903'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='38aaa885'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='a65e58b2'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='3ff5601b'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='38aaa886'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='a65e58b2'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='9da381c4'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='23cd01f1'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='a65e58b2'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='3ff5601b'/>
    </function-type>
    <function-type size-in-bits='64' id='5d82cff6'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='a65e58b2'/>
      <parameter type-id='902f8301'/>
      <parameter type-id='8f92235e'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='5d82cff7'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='902f8301'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='a65e58b2'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='073dffa2'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='a65e58b2'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='62fedb74'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='a65e58b2'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='902f8301'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='761c40fc'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='a65e58b2'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='d121ce90'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='a65e58b2'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='3dabc58c'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='5399672e'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='a7b5be8f'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='9e5c35d6'>
      <parameter type-id='8f92235e'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='ae3e8ca6'/>
      <parameter type-id='70864521'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='1fa5534a'>
      <parameter type-id='8f92235e'/>
      <parameter type-id='9f7200cf'/>
      <parameter type-id='26a90f95'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='70864521'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='5d1301c7'>
      <parameter type-id='8f92235e'/>
      <parameter type-id='9f7200cf'/>
      <parameter type-id='ae3e8ca6'/>
      <parameter type-id='70864521'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='634e78dc'>
      <parameter type-id='8f92235e'/>
      <parameter type-id='ae3e8ca6'/>
      <parameter type-id='ae3e8ca6'/>
      <parameter type-id='70864521'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='e59ab8da'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='3e43a42c'/>
      <parameter type-id='7408d286'/>
      <parameter type-id='70864521'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='68550774'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='3e43a42c'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='70864521'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='9282522a'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='3e43a42c'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='70864521'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='106f59d5'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='3e43a42c'/>
      <parameter type-id='cb785ebf'/>
      <parameter type-id='70864521'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='e468ef2d'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='3e43a42c'/>
      <parameter type-id='90421557'/>
      <parameter type-id='70864521'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='ebd1c051'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='3e43a42c'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='70864521'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='1363cc13'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='3e43a42c'/>
      <parameter type-id='63e171df'/>
      <parameter type-id='90421557'/>
      <parameter type-id='70864521'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='350bd14b'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='3e43a42c'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='70864521'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='2e1f8558'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='70864521'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='4e1179d6'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='df8552a4'/>
      <parameter type-id='70864521'/>
      <return type-id='86352bcc'/>
    </function-type>
    <function-type size-in-bits='64' id='8bb7361a'>
      <parameter type-id='78920a4c'/>
      <parameter type-id='70864521'/>
      <return type-id='3d835147'/>
    </function-type>
    <function-type size-in-bits='64' id='1a52b7aa'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='a72a89e0'/>
      <parameter type-id='70864521'/>
      <return type-id='3d835147'/>
    </function-type>
    <function-type size-in-bits='64' id='d18db0f8'>
      <parameter type-id='35c1463f'/>
      <parameter type-id='70864521'/>
      <return type-id='c5fea084'/>
    </function-type>
    <function-type size-in-bits='64' id='c673f705'>
      <parameter type-id='f4c29246'/>
      <return type-id='b634d9e9'/>
    </function-type>
    <function-type size-in-bits='64' id='21e30954'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='e28a05ca'/>
      <return type-id='227e4287'/>
    </function-type>
    <function-type size-in-bits='64' id='2215cfa3'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='c0fe2ceb'/>
      <parameter type-id='70864521'/>
      <return type-id='4d2307d0'/>
    </function-type>
    <function-type size-in-bits='64' id='96d87964'>
      <parameter type-id='710c7c75'/>
      <parameter type-id='70864521'/>
      <return type-id='f4c29246'/>
    </function-type>
    <function-type size-in-bits='64' id='ae2eaa42'>
      <return type-id='8f92235e'/>
    </function-type>
    <function-type size-in-bits='64' id='5b9d8a45'>
      <parameter type-id='e23adc3c'/>
      <return type-id='8f92235e'/>
    </function-type>
    <function-type size-in-bits='64' id='5b9d8a46'>
      <parameter type-id='e23adc3c'/>
      <return type-id='9c313c2d'/>
    </function-type>
    <function-type size-in-bits='64' id='5d2e89c2'>
      <parameter type-id='e23adc3c'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='70864521'/>
      <return type-id='8f92235e'/>
    </function-type>
    <function-type size-in-bits='64' id='a8e9ef6b'>
      <parameter type-id='dafd72a2'/>
      <return type-id='8f92235e'/>
    </function-type>
    <function-type size-in-bits='64' id='70ff4244'>
      <parameter type-id='4a31b893'/>
      <return type-id='902f8301'/>
    </function-type>
    <function-type size-in-bits='64' id='70ff4245'>
      <parameter type-id='4a31b893'/>
      <return type-id='8f92235e'/>
    </function-type>
    <function-type size-in-bits='64' id='ea03dc33'>
      <parameter type-id='f4c29246'/>
      <return type-id='9c313c2d'/>
    </function-type>
    <function-type size-in-bits='64' id='45affd10'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='d3148702'/>
      <return type-id='8f92235e'/>
    </function-type>
    <function-type size-in-bits='64' id='ec8cebf9'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='a65e58b2'/>
      <return type-id='902f8301'/>
    </function-type>
    <function-type size-in-bits='64' id='ec8cebfa'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='a65e58b2'/>
      <return type-id='8f92235e'/>
    </function-type>
    <function-type size-in-bits='64' id='4908f3b2'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='d1d758e6'/>
      <return type-id='a65e58b2'/>
    </function-type>
    <function-type size-in-bits='64' id='4493b8db'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='902f8301'/>
      <parameter type-id='a65e58b2'/>
      <return type-id='a65e58b2'/>
    </function-type>
    <function-type size-in-bits='64' id='4493b8dc'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='902f8301'/>
      <parameter type-id='8f92235e'/>
      <return type-id='a65e58b2'/>
    </function-type>
    <function-type size-in-bits='64' id='4493b8dd'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='a65e58b2'/>
      <return type-id='a65e58b2'/>
    </function-type>
    <function-type size-in-bits='64' id='4493b8de'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='a65e58b2'/>
      <parameter type-id='8f92235e'/>
      <return type-id='8f92235e'/>
    </function-type>
    <function-type size-in-bits='64' id='a2a77e81'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='a65e58b2'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='8f92235e'/>
      <return type-id='8f92235e'/>
    </function-type>
    <function-type size-in-bits='64' id='7a802b8c'>
      <parameter type-id='3d835147'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='e0d8e489'>
      <parameter type-id='c5fea084'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='93cc7e72'>
      <parameter type-id='b634d9e9'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='bd0c31e8'>
      <parameter type-id='227e4287'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='73d90ae1'>
      <parameter type-id='4d2307d0'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='f9f46f05'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='8b6bb337'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='609191f2'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='8f92235e'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='5ba33c67'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='c039af2e'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='65c9a2a8'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='147aa018'>
      <parameter type-id='4a31b893'/>
      <return type-id='eaa32e2f'/>
    </function-type>
    <function-type size-in-bits='64' id='2116baf0'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='5d6479ae'/>
      <return type-id='eaa32e2f'/>
    </function-type>
    <function-type size-in-bits='64' id='c667e8cd'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='a65e58b2'/>
      <return type-id='eaa32e2f'/>
    </function-type>
    <function-type size-in-bits='64' id='844f6157'>
      <parameter type-id='f4c29246'/>
      <parameter type-id='a65e58b2'/>
      <parameter type-id='902f8301'/>
      <return type-id='eaa32e2f'/>
    </function-type>
    <function-type size-in-bits='64' id='3b757b4a'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='eaa32e2f'/>
    </function-type>
    <function-type size-in-bits='64' id='e282d78d'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='fbbec011'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='8f92235e'/>
      <return type-id='eaa32e2f'/>
    </function-type>
  </abi-instr>
</abi-corpus>
