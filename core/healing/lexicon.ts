/**
 * Words that mean the same on a form or a game's menu. English and Japanese come first in each list,
 * then Chinese, Korean, Spanish, Portuguese, French, German, Italian, Dutch, Polish, Russian, Turkish
 * and Indonesian, where they differ.
 */

/** Toward play, or toward sending a form. */
export const ONWARD = {
  start:
    "play|start|begin|launch|go|new game|run|スタート|プレイ|開始|始める|はじめる|はじめから|あそぶ|遊ぶ|ニューゲーム|新しいゲーム|起動|开始|启动|玩|新游戏|新遊戲|시작|시작하기|플레이|새 게임|jugar|juega|empezar|comenzar|iniciar|nuevo juego|nueva partida|jogar|começar|novo jogo|jouer|commencer|démarrer|lancer|nouvelle partie|nouveau jeu|spielen|starten|los|beginnen|neues spiel|gioca|inizia|avvia|nuova partita|spelen|speel|graj|zagraj|rozpocznij|nowa gra|играть|старт|начать|новая игра|oyna|başla|başlat|yeni oyun|mulai|mainkan|العب|ابدأ|खेलें|chơi|bắt đầu|เล่น|เริ่ม",
  next: "continue|next|proceed|resume|forward|onward|次へ|つぎへ|続ける|つづける|つづきから|進む|続行|再開|继续|繼續|下一步|계속|다음|continuar|siguiente|próximo|seguinte|avançar|continuer|suivant|weiter|fortsetzen|fortfahren|continua|avanti|volgende|doorgaan|dalej|kontynuuj|далее|продолжить|devam|ileri|lanjut",
  submit:
    "submit|ok|okay|send|confirm|done|apply|finish|complete|verify|送信|提出|確定|送出|実行|決定|確認|完了|適用|送る|提交|确定|确认|发送|完成|제출|확인|완료|보내기|enviar|confirmar|aplicar|listo|hecho|concluir|envoyer|valider|confirmer|soumettre|appliquer|terminé|senden|absenden|abschicken|bestätigen|fertig|übernehmen|invia|conferma|fatto|verzenden|bevestigen|wyślij|zatwierdź|отправить|подтвердить|готово|применить|ок|gönder|onayla|tamam|kirim",
  accept:
    "accept|agree|allow|yes|consent|同意|承諾|許可|はい|接受|允许|동의|수락|aceptar|acepto|sí|aceitar|concordo|sim|accepter|oui|akzeptieren|zustimmen|annehmen|einverstanden|ja|accetta|accetto|akkoord|akceptuj|tak|принять|согласен|да|kabul|evet|setuju",
  acknowledge:
    "got it|understood|understand|thanks|thank you|great|awesome|nice|cool|collect|claim|了解|わかりました|受け取る|知道了|领取|알겠습니다|entendido|entendi|compris|verstanden|capito|понятно",
  enter:
    "enter|join|connect|入る|入場|入室|参加|接続|进入|進入|加入|입장|참가|entrar|unirse|entrer|rejoindre|beitreten|betreten|entra|unisciti|dołącz|присоединиться|katıl|gabung",
  login:
    "log in|login|sign in|signin|log on|ログイン|サインイン|登录|登入|로그인|iniciar sesión|acceder|fazer login|connexion|se connecter|anmelden|einloggen|accedi|inloggen|zaloguj|войти|вход|giriş|masuk",
  retry:
    "retry|replay|restart|again|try again|play again|もう一度|リトライ|リスタート|再挑戦|重试|重新开始|再玩一次|다시|재시작|reintentar|reiniciar|rejouer|réessayer|recommencer|nochmal|neustart|riprova|ricomincia|заново|повторить|tekrar",
  save: "save|保存|セーブ|저장|guardar|salvar|enregistrer|sauvegarder|speichern|salva|opslaan|zapisz|сохранить|kaydet|simpan",
  search:
    "search|find|検索|探す|搜索|검색|buscar|pesquisar|rechercher|suchen|cerca|zoeken|szukaj|поиск|найти",
  choose:
    "choose|select|pick|選択|選ぶ|选择|선택|elegir|seleccionar|escolher|choisir|wählen|auswählen|scegli|выбрать",
  guest: "guest|ゲスト|游客|访客|게스트|invitado|convidado|invité|gast|ospite|гость|misafir",
};

/** Away from what was being done. */
export const BACKWARD = {
  cancel:
    "cancel|abort|stop|キャンセル|取消|取り消|中止|やめる|停止|취소|cancelar|annuler|abbrechen|annulla|annuleren|anuluj|отмена|отменить|iptal|batal",
  close:
    "close|dismiss|hide|x|閉じる|とじる|关闭|關閉|닫기|cerrar|fechar|fermer|schließen|chiudi|sluiten|zamknij|закрыть|kapat|tutup",
  skip: "skip|later|not now|no thanks|no thank you|スキップ|あとで|後で|跳过|稍后|건너뛰기|나중에|saltar|omitir|más tarde|ahora no|pular|mais tarde|passer|ignorer|plus tard|non merci|überspringen|später|nein danke|salta|пропустить|позже",
  back: "back|previous|戻る|もどる|前へ|返回|上一步|뒤로|이전|atrás|volver|voltar|anterior|retour|précédent|zurück|indietro|terug|wstecz|назад|geri|kembali",
  refuse:
    "no|not|never|don t|cannot|can t|reject|decline|deny|refuse|disagree|いいえ|しない|拒否|拒绝|不同意|아니요|거부|rechazar|não|recusar|rejeitar|non|refuser|nein|nicht|ablehnen|rifiuta|nee|nie|нет|отклонить|hayır|tidak",
  unavailable:
    "unavailable|coming soon|maintenance|locked|offline|error|disabled|sold out|loading|メンテナンス|準備中|エラー|维护|점검|próximamente|bientôt|wartung",
};

/** They lose something, or cost something. */
export const DESTRUCTIVE = {
  quit: "quit|exit|leave|end|give up|surrender|resign|forfeit|abandon|終了|退出|退室|あきらめる|离开|종료|나가기|salir|abandonar|sair|quitter|beenden|verlassen|aufgeben|esci|afsluiten|wyjdź|выход|выйти|çıkış|keluar",
  logout:
    "log out|logout|sign out|log off|ログアウト|サインアウト|退出登录|登出|로그아웃|cerrar sesión|déconnexion|abmelden|disconnetti|wyloguj",
  delete:
    "delete|remove|erase|reset|clear|wipe|discard|destroy|uninstall|overwrite|start over|削除|消去|消す|リセット|初期化|クリア|破棄|退会|删除|刪除|重置|清除|삭제|초기화|eliminar|borrar|restablecer|excluir|apagar|supprimer|effacer|réinitialiser|löschen|zurücksetzen|elimina|cancella|verwijderen|usuń|удалить|сбросить|sil|hapus",
  buy: "buy|purchase|pay|checkout|subscribe|upgrade|donate|premium|order|trial|sell|spend|install|download|購入|買う|課金|支払|注文|购买|購買|支付|充值|구매|결제|comprar|pagar|acheter|payer|kaufen|bezahlen|acquista|compra|kopen|kup|купить|оплатить|satın al|beli",
};

/** Other places of a menu, which a word such as "play" beside them does not make the way in. */
export const ASIDE = {
  settings:
    "settings|options|preferences|setup|config|設定|オプション|设置|选项|설정|옵션|ajustes|opciones|configuración|configurações|opções|paramètres|réglages|einstellungen|optionen|impostazioni|opzioni|instellingen|ustawienia|настройки|ayarlar|pengaturan",
  help: "help|how to|how to play|instructions|tutorial|rules|guide|ヘルプ|遊び方|あそびかた|説明|チュートリアル|帮助|教程|도움말|ayuda|cómo jugar|ajuda|como jogar|aide|comment jouer|hilfe|anleitung|aiuto|помощь|yardım",
  scores:
    "scores|high scores|highscores|leaderboard|ranking|rankings|ランキング|ハイスコア|排行榜|순위|puntuaciones|clasificación|classement|bestenliste|classifica|рекорды",
  about:
    "about|more games|other games|credits|info|news|privacy|terms|クレジット|お知らせ|关于|créditos|crédits|impressum",
  shop: "shop|store|market|ショップ|ストア|商店|상점|tienda|loja|boutique|negozio|магазин",
  media: "music|sound|audio|mute|video|trailer|ad|ads|demo|音楽|サウンド|動画|広告|音乐|música|musique|musik",
  share: "share|tweet|invite|シェア|共有|分享|공유|compartir|partager|teilen|поделиться",
  pause: "pause|ポーズ|一時停止|暂停|일시정지|pausa|пауза",
  register:
    "sign up|signup|register|create account|新規登録|登録|注册|註冊|회원가입|registrarse|cadastrar|s inscrire|inscription|registrieren|registrati|регистрация",
  together:
    "multiplayer|versus|two players|マルチプレイ|対戦|多人|멀티플레이|multijugador|multijoueur|mehrspieler",
};

/** Fields and choices. */
export const THINGS = {
  name: "name|nickname|nick|handle|alias|名前|なまえ|ニックネーム|氏名|名字|昵称|姓名|이름|닉네임|nombre|apodo|nome|apelido|nom|pseudo|spitzname|naam|imię|имя|ник|isim|nama",
  user: "username|user|account|user name|ユーザー名|ユーザー|アカウント|用户名|账号|아이디|사용자|usuario|usuário|utilisateur|identifiant|benutzername|benutzer|utente|логин",
  email: "email|e mail|mail|メールアドレス|メール|邮箱|电子邮件|이메일|correo|courriel|почта|e posta",
  password:
    "password|passcode|passphrase|パスワード|密码|密碼|비밀번호|contraseña|senha|mot de passe|passwort|kennwort|wachtwoord|hasło|пароль|şifre",
  birthday:
    "birthday|date of birth|birth date|birthdate|born|dob|生年月日|誕生日|生日|出生日期|생년월일|생일|fecha de nacimiento|cumpleaños|data de nascimento|date de naissance|geburtsdatum|geburtstag|data di nascita|дата рождения",
  age: "age|年齢|年龄|나이|edad|idade|âge|alter|età|leeftijd|wiek|возраст|yaş",
  country: "country|nation|国|国家|국가|país|pays|land|paese|kraj|страна|ülke",
  city: "city|town|都市|城市|도시|ciudad|cidade|ville|stadt|città|город",
  server: "server|region|realm|サーバー|地域|服务器|서버|servidor|región|serveur|région|сервер",
  language: "language|言語|语言|언어|idioma|langue|sprache|lingua|taal|język|язык|dil",
  amount:
    "amount|quantity|count|数量|個数|수량|cantidad|quantidade|quantité|menge|anzahl|quantità|количество",
  level: "level|stage|レベル|ステージ|关卡|레벨|nivel|nível|niveau|stufe|livello|уровень",
  room: "room|lobby|ルーム|部屋|ロビー|房间|大厅|로비|sala|salle|salon|raum|stanza|комната",
  alone:
    "single player|singleplayer|solo|one player|ひとりで|一人で|シングルプレイ|单人|싱글|un jugador|einzelspieler",
  easy: "easy|beginner|かんたん|簡単|イージー|简单|쉬움|fácil|facile|leicht|einfach|легко",
  normal: "normal|medium|ふつう|普通|ノーマル|보통|medio|médio|moyen|mittel|нормально",
  hard: "hard|difficult|expert|むずかしい|難しい|ハード|困难|어려움|difícil|difficile|schwer|сложно",
};

export const MEANINGS = { ...ONWARD, ...BACKWARD, ...DESTRUCTIVE, ...ASIDE, ...THINGS };
export type Meaning = keyof typeof MEANINGS;

/** Pairs of which one often takes the other's place. */
export const NEAR_MEANINGS: [Meaning, Meaning][] = [
  ["start", "enter"],
  ["start", "next"],
  ["start", "retry"],
  ["submit", "next"],
  ["submit", "accept"],
  ["submit", "acknowledge"],
  ["submit", "save"],
  ["submit", "search"],
  ["submit", "login"],
  ["submit", "choose"],
  ["submit", "enter"],
  ["submit", "start"],
  ["accept", "acknowledge"],
  ["accept", "next"],
  ["next", "enter"],
  ["next", "login"],
  ["enter", "login"],
  ["cancel", "close"],
  ["cancel", "back"],
  ["close", "skip"],
  ["name", "user"],
];

/** They add nothing to what a label means. */
export const FILLERS =
  "the|a|an|to|as|your|my|our|i|me|it|now|here|game|games|please|let s|lets|click|tap|press|button|btn|playing|all|and|of|for|ゲーム|今すぐ|いますぐ|する|します|して|クリック|タップ|を|に|で|お|游戏|遊戲|立即|点击|게임|하기|juego|partida|ahora|el|la|a|jogo|agora|o|jeu|partie|le|maintenant|spiel|jetzt|das|gioco|ora|игру|игра";
